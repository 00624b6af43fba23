#include "document/TomlLayout.h"

#include "document/Value.h"

#include <charconv>

namespace sf {
namespace {

using Form = TomlNode::Form;

constexpr int kDeepestValue = 64;

class Scanner {
public:
    Scanner(std::string_view text, std::size_t offset) : m_text(text), m_at(offset) {}

    TomlNode top()
    {
        TomlNode root{Form::Section};
        readStatements(root);
        readSections(root, {}, false);
        return root;
    }

    TomlNode table()
    {
        if (next() == '{')
            return value(0);
        TomlNode section{.form = Form::Section, .statement = m_at, .begin = m_at};
        const Header own = header();
        section.end = m_at;
        section.key = own.keys.back();
        section.path = dotted(own.keys);
        readStatements(section);
        readSections(section, own.keys, own.listed);
        return section;
    }

private:
    struct Header {
        KeyPath keys;
        bool listed = false;
    };

    [[noreturn]] static void fail() { throw Error("The file is not valid TOML here."); }

    static std::string dotted(std::span<const std::string> keys)
    {
        std::string path;
        for (const std::string& key : keys)
            path += (path.empty() ? "" : ".") + keyText(key);
        return path;
    }

    static TomlNode& childOf(TomlNode& parent, std::span<const std::string> keys, Form form)
    {
        for (TomlNode& child : parent.children | std::views::reverse) {
            if (child.key == keys.back())
                return child;
        }
        return parent.children.emplace_back(form, false, keys.back(), dotted(keys));
    }

    char next() const { return m_at < m_text.size() ? m_text[m_at] : '\0'; }
    void skipSpaces() { m_at = std::min(m_text.find_first_not_of(" \t", m_at), m_text.size()); }

    bool take(char wanted)
    {
        skipSpaces();
        return next() == wanted && (++m_at, true);
    }

    void expect(char wanted)
    {
        if (!take(wanted))
            fail();
    }

    void skipString()
    {
        const char quote = next();
        const std::string fence(m_text.substr(m_at, 3) == std::string(3, quote) ? 3 : 1, quote);
        for (m_at += fence.size();
             m_text.substr(std::min(m_at, m_text.size()), fence.size()) != fence; ++m_at) {
            if (m_at >= m_text.size())
                fail();
            m_at += quote == '"' && next() == '\\';
        }
        m_at += fence.size();
        while (fence.size() == 3 && next() == quote)
            ++m_at;
    }

    KeyPath keys()
    {
        KeyPath path;
        do {
            skipSpaces();
            const std::size_t begin = m_at;
            const bool quoted = next() == '"' || next() == '\'';
            if (quoted)
                skipString();
            else
                m_at = std::min(m_text.find_first_of(" \t\r\n.=[]{},#", m_at), m_text.size());
            if (m_at == begin || path.size() == kDeepestValue)
                fail();
            const std::string_view written = m_text.substr(begin, m_at - begin);
            path.push_back(quoted ? Value::scalar(written).text : std::string(written));
        } while (take('.'));
        return path;
    }

    Header header()
    {
        expect('[');
        const bool listed = take('[');
        Header read{keys(), listed};
        expect(']');
        if (listed)
            expect(']');
        return read;
    }

    TomlNode value(int depth)
    {
        skipSpaces();
        TomlNode node{.statement = m_at, .begin = m_at};
        if (depth > kDeepestValue)
            fail();
        if (take('[')) {
            node.form = Form::Array;
            while (m_at = afterBlanks(m_text, m_at), !take(']')) {
                node.children.push_back(value(depth + 1));
                m_at = afterBlanks(m_text, m_at);
                if (!take(',') && next() != ']')
                    fail();
            }
        } else if (take('{')) {
            node.form = Form::Inline;
            while (!take('}')) {
                statement(node, true, depth + 1);
                if (!take(',') && next() != '}')
                    fail();
            }
        } else if (next() == '"' || next() == '\'') {
            skipString();
        } else {
            const std::string_view rest =
                m_text.substr(m_at, m_text.find_first_of(",]}#\r\n", m_at) - m_at);
            if (rest.empty())
                fail();
            m_at += rest.find_last_not_of(" \t") + 1;
        }
        node.end = m_at;
        return node;
    }

    void statement(TomlNode& table, bool inBraces, int depth)
    {
        const std::size_t begin = m_at;
        const KeyPath path = keys();
        expect('=');
        TomlNode node = value(depth);
        node.key = path.back();
        node.statement = begin;
        node.inBraces = inBraces;
        TomlNode* holder = &table;
        for (std::size_t count = 1; holder->last = node.end, count < path.size(); ++count) {
            holder = &childOf(*holder, std::span(path).first(count), Form::Dotted);
            holder->inBraces = inBraces;
        }
        holder->children.push_back(std::move(node));
    }

    void readStatements(TomlNode& section)
    {
        while (m_at = afterBlanks(m_text, m_at), m_at < m_text.size() && next() != '[')
            statement(section, false, 0);
    }

    /// Those that belong to one of a list may come anywhere before the next of it.
    void readSections(TomlNode& owner, const KeyPath& own, bool listed)
    {
        while (m_at < m_text.size()) {
            const std::size_t begin = m_at;
            const Header read = header();
            const std::size_t shared =
                std::ranges::mismatch(read.keys, own).in1 - read.keys.begin();
            const bool inside = shared == own.size() && read.keys.size() > shared;
            if (!inside && (!listed || shared == read.keys.size()))
                return;
            TomlNode other;
            TomlNode& section = inside ? sectionFor(owner, read, shared) : other;
            section.form = Form::Section;
            section.statement = section.begin = begin;
            section.end = m_at;
            readStatements(section);
        }
    }

    static TomlNode& sectionFor(TomlNode& owner, const Header& read, std::size_t known)
    {
        TomlNode* holder = &owner;
        for (std::size_t count = known + 1; count <= read.keys.size(); ++count) {
            const bool joins = read.listed && count == read.keys.size();
            holder = &childOf(*holder, std::span(read.keys).first(count),
                              joins ? Form::Sections : Form::Implied);
            if (joins)
                holder->children.emplace_back(Form::Section, false, "", holder->path);
            if (holder->form == Form::Sections)
                holder = &holder->children.back();
        }
        return *holder;
    }

    std::string_view m_text;
    std::size_t m_at;
};

} // namespace

const TomlNode* TomlNode::child(std::string_view name) const
{
    if (!isList()) {
        const auto found = std::ranges::find(children, name, &TomlNode::key);
        return found == children.end() ? nullptr : &*found;
    }
    std::size_t index = SIZE_MAX;
    std::from_chars(name.begin(), name.end(), index);
    return index < children.size() ? &children[index] : nullptr;
}

std::size_t TomlNode::extent() const
{
    std::size_t farthest = end;
    for (const TomlNode& inner : std::span(children).first(isCompact() ? 0 : children.size()))
        farthest = std::max(farthest, inner.extent());
    return farthest;
}

TomlNode layoutAt(std::string_view text, std::size_t offset)
{
    return offset == kTopOfFile ? Scanner(text, startOfLine(text, 0)).top()
                                : Scanner(text, offset).table();
}

std::size_t afterBlanks(std::string_view text, std::size_t offset)
{
    while ((offset = text.find_first_not_of(" \t\r\n", offset)) < text.size() &&
           text[offset] == '#')
        offset = endOfLine(text, offset);
    return std::min(offset, text.size());
}

std::size_t startOfLine(std::string_view text, std::size_t offset)
{
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const std::size_t start = text.substr(0, offset).rfind('\n') + 1;
    return start == 0 && text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : start;
}

std::size_t endOfLine(std::string_view text, std::size_t offset)
{
    return std::min(text.find_first_of("\r\n", offset), text.size());
}

} // namespace sf
