#pragma once

#include "document/TomlLayout.h"
#include "world/Listing.h"

#include <optional>
#include <set>

namespace sf {

/// Where a table begins in the text of a document, as that stood at one revision. It can be carried
/// to any other in which the table is there.
struct Anchor {
    std::string file;
    std::size_t offset = kTopOfFile;
    std::size_t revision = 0;

    bool operator==(const Anchor&) const = default;
};

/// The text of a world's files as an author has them now, with every step that led there. It reads
/// and writes no file itself. It belongs to one thread, but its `texts` can be given to any.
class Document {
public:
    /// Bytes that take the place of others.
    struct Replacement {
        std::string file;
        std::size_t offset = 0;
        std::string removed;
        std::string inserted;
    };

    struct Step {
        std::string name;
        std::vector<Replacement> replacements;
        int id = 0;
    };

    /// Changes that become one step, or are taken back when this ends.
    class Transaction {
    public:
        explicit Transaction(Document& document);
        Transaction(Transaction&&) = delete;
        ~Transaction();

        void replace(const std::string& file, std::size_t offset, std::size_t count,
                     std::string text);
        /// Makes the file hold `text`, changing only the lines that differ.
        void rewrite(const std::string& file, std::string_view text);

        /// Returns whether anything was changed. With no `name`, it is no step that can be undone.
        bool commit(std::string name);

        const Document& document() const { return m_document; }

    private:
        Document& m_document;
        Texts m_before = m_document.m_texts;
        std::size_t m_revision = m_document.revision();
        std::map<std::string, std::shared_ptr<std::string>> m_copies;
        std::vector<Replacement> m_replacements;
    };

    /// Takes in a file as it is on disk, unless it has that file.
    void adopt(const std::string& file, const std::shared_ptr<const std::string>& text);

    const Texts& texts() const { return m_texts; }
    /// Empty for a file that it does not have.
    const std::string& text(const std::string& file) const { return textIn(m_texts, file); }
    const std::string& savedText(const std::string& file) const { return textIn(m_saved, file); }

    /// The files that differ from what is on disk.
    Texts unsaved() const;
    bool modified() const { return !unsaved().empty(); }
    void noteOnDisk(const std::string& file, std::shared_ptr<const std::string> text)
    {
        m_saved[file] = std::move(text);
    }

    /// It grows with every change, an undo too.
    std::size_t revision() const { return m_log.size(); }
    /// Empty if the table is not there at that revision, which by default is the present one.
    std::optional<Anchor> carried(Anchor anchor, std::optional<std::size_t> revision = {}) const;

    /// Null if there is none.
    const Step* lastStep() const { return m_done.empty() ? nullptr : &m_done.back(); }
    const Step* nextStep() const { return m_undone.empty() ? nullptr : &m_undone.back(); }
    void undo();
    void redo();
    /// Undoes the last step, and forgets it.
    void retract();

private:
    struct Shift {
        const std::string* file;
        std::size_t offset;
        std::size_t removed;
        std::size_t inserted;
    };

    static const std::string& textIn(const Texts& texts, const std::string& file);
    void replay(const Step& step, bool backwards);

    Texts m_texts;
    Texts m_saved;
    std::set<std::string> m_names; ///< What the log points to.
    std::vector<Shift> m_log;
    std::vector<Step> m_done;
    std::vector<Step> m_undone;
    int m_steps = 0;
};

} // namespace sf
