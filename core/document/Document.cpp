#include "document/Document.h"

#include "document/Merge.h"

namespace sf {

Document::Transaction::Transaction(Document& document) : m_document(document) {}

Document::Transaction::~Transaction()
{
    m_document.m_texts = std::move(m_before);
    m_document.m_log.resize(m_revision);
}

void Document::Transaction::replace(const std::string& file, std::size_t offset, std::size_t count,
                                    std::string text)
{
    if (m_document.text(file).compare(offset, count, text) == 0)
        return;
    // Other threads may hold the text as it was.
    std::shared_ptr<std::string>& copy = m_copies[file];
    if (!copy) {
        constexpr std::size_t kRoomToGrow = 4096;
        copy = std::make_shared<std::string>();
        copy->reserve(m_document.text(file).size() + kRoomToGrow);
        *copy += m_document.text(file);
        m_document.m_texts[file] = copy;
    }
    m_document.m_log.push_back(
        {&*m_document.m_names.insert(file).first, offset, count, text.size()});
    m_replacements.push_back({file, offset, copy->substr(offset, count), std::move(text)});
    copy->replace(offset, count, m_replacements.back().inserted);
}

void Document::Transaction::rewrite(const std::string& file, std::string_view text)
{
    for (const Hunk& hunk : differences(m_document.text(file), text) | std::views::reverse)
        replace(file, hunk.offset, hunk.count, hunk.text);
}

bool Document::Transaction::commit(std::string name)
{
    if (m_replacements.empty())
        return false;
    m_before = m_document.m_texts;
    m_revision = m_document.revision();
    m_copies.clear();
    if (!name.empty()) {
        m_document.m_done.push_back(
            {std::move(name), std::exchange(m_replacements, {}), ++m_document.m_steps});
        m_document.m_undone.clear();
    }
    return true;
}

const std::string& Document::textIn(const Texts& texts, const std::string& file)
{
    static const std::string none;
    const auto found = texts.find(file);
    return found == texts.end() ? none : *found->second;
}

void Document::adopt(const std::string& file, const std::shared_ptr<const std::string>& text)
{
    if (m_texts.emplace(file, text).second)
        m_saved[file] = text;
}

Texts Document::unsaved() const
{
    Texts changed = m_texts;
    std::erase_if(changed, [this](const auto& file) {
        const std::string& saved = savedText(file.first);
        return file.second.get() == &saved || *file.second == saved;
    });
    return changed;
}

std::optional<Anchor> Document::carried(Anchor anchor, std::optional<std::size_t> revision) const
{
    const std::size_t target = revision.value_or(m_log.size());
    while (anchor.offset != kTopOfFile && anchor.revision != target) {
        const bool forwards = anchor.revision < target;
        const Shift& shift = m_log[forwards ? anchor.revision++ : --anchor.revision];
        if (anchor.offset < shift.offset || *shift.file != anchor.file)
            continue;
        const auto [gone, come] = forwards ? std::pair(shift.removed, shift.inserted)
                                           : std::pair(shift.inserted, shift.removed);
        if (anchor.offset < shift.offset + gone)
            return std::nullopt;
        anchor.offset += come - gone;
    }
    anchor.revision = target;
    return anchor;
}

void Document::replay(const Step& step, bool backwards)
{
    Transaction changes(*this);
    for (std::size_t index = 0; index < step.replacements.size(); ++index) {
        const auto& [file, offset, removed, inserted] =
            step.replacements[backwards ? step.replacements.size() - 1 - index : index];
        changes.replace(file, offset, (backwards ? inserted : removed).size(),
                        backwards ? removed : inserted);
    }
    changes.commit({});
}

void Document::undo()
{
    if (m_done.empty())
        return;
    replay(m_undone.emplace_back(std::move(m_done.back())), true);
    m_done.pop_back();
}

void Document::redo()
{
    if (m_undone.empty())
        return;
    replay(m_done.emplace_back(std::move(m_undone.back())), false);
    m_undone.pop_back();
}

void Document::retract()
{
    if (m_done.empty())
        return;
    undo();
    m_undone.pop_back();
}

} // namespace sf
