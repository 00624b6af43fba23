#pragma once

#include "author/RecoveryFile.h"
#include "document/Document.h"
#include "files/WorldFile.h"
#include "platform/TaskQueue.h"

#include <QTimer>

namespace sf {

/// Keeps a document and the disk in step, so that no work on either side is lost: it saves, merges
/// what other programs write, and keeps a copy of what is unsaved.
class DocumentFiles : public QObject {
    Q_OBJECT

public:
    DocumentFiles();
    // NOLINTNEXTLINE(bugprone-exception-escape): its paths came from Qt, and so are valid UTF-8.
    ~DocumentFiles() override { close(); }

    Document& document() { return m_document; }
    const Document& document() const { return m_document; }

    /// Begins an empty document. What was unsaved in the last can be recovered.
    void open(const WorldAddress& address);
    /// Call after each change to the document.
    void noteChange();

    /// Takes in files as they are on disk. Returns whether that changed the document.
    bool merge(const Texts& disk);
    /// Of a file that both sides have changed in the same lines. The side that is not kept is
    /// copied to a file beside it.
    void resolve(const QString& path, bool keepOurs);

    /// Each file is replaced whole or not at all. Returns whether all are now saved.
    bool save();
    /// Grows with each save, after which an earlier reading of the disk is out of date.
    int saves() const { return m_saves; }
    /// Gives up the copy of what is unsaved, before the document is closed.
    void discard();

    /// Makes a step of the work that was unsaved when a window on this world last ended. It looks
    /// once for each document, which must have its files by then.
    bool recover();

signals:
    void conflicted(const QString& file);
    /// By this class, and not by the editor.
    void changed();
    void announced(const QString& notice);

private:
    void close();
    void keepCopy();
    void replaceText(const std::string& file, std::string_view text, const std::string& step);
    std::optional<QString> putAside(const std::string& file, const QString& suffix,
                                    const std::string& text);
    std::expected<void, QString> write(const QString& path, const std::string& text) const;

    WorldAddress m_address;
    Document m_document;
    Texts m_conflicts; ///< What is on disk.
    std::shared_ptr<RecoveryFile> m_recovery;
    bool m_recovered = false;
    bool m_discarded = false;
    int m_saves = 0;
    QTimer m_copyDue;
    TaskQueue m_tasks;
};

} // namespace sf
