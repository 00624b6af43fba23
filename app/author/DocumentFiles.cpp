#include "author/DocumentFiles.h"

#include "document/Merge.h"
#include "text/Strings.h"

#include <QSaveFile>

namespace sf {
namespace {

std::shared_ptr<const std::string> textOnDisk(const WorldAddress& address, const std::string& file)
{
    QMap<QString, FileStamp> stamps;
    const Result<std::string> bytes = sourcesFor(address, stamps).read(file);
    return bytes ? std::make_shared<const std::string>(*bytes) : nullptr;
}

bool isPaint(const std::string& text)
{
    return text.starts_with("\x89PNG");
}

std::optional<std::string> mergedFile(const std::string& base, const std::string& ours,
                                      const std::string& theirs)
{
    if (ours == base || ours == theirs)
        return theirs;
    if (theirs == base)
        return ours;
    return isPaint(ours) || isPaint(theirs) ? std::nullopt : merged(base, ours, theirs);
}

QString shortNameOf(const std::string& file)
{
    return QFileInfo(stringOf(file)).fileName();
}

} // namespace

DocumentFiles::DocumentFiles()
{
    m_copyDue.setSingleShot(true);
    m_copyDue.setInterval(std::chrono::milliseconds(500));
    connect(&m_copyDue, &QTimer::timeout, this, &DocumentFiles::keepCopy);
}

void DocumentFiles::close()
{
    if (m_copyDue.isActive())
        keepCopy();
    m_tasks.finish();
    m_recovery.reset();
}

void DocumentFiles::open(const WorldAddress& address)
{
    close();
    m_address = address;
    m_document = {};
    m_conflicts.clear();
    m_recovered = m_discarded = false;
    if (!address.path.isEmpty())
        m_recovery = std::make_shared<RecoveryFile>(address.file());
}

void DocumentFiles::noteChange()
{
    m_discarded = false;
    if (!m_copyDue.isActive())
        m_copyDue.start();
}

void DocumentFiles::keepCopy()
{
    m_copyDue.stop();
    if (!m_recovery)
        return;
    std::vector<std::tuple<std::string, std::string, std::shared_ptr<const std::string>>> files;
    const FilePath folder = FilePath(m_address.file().toStdString()).folder();
    for (const auto& [file, text] : m_discarded ? Texts() : m_document.unsaved())
        files.emplace_back(folder.empty() ? file : FilePath(file).proximateTo(folder).text(),
                           m_document.savedText(file), text);
    m_tasks.run(
        [recovery = m_recovery, files = std::move(files)] {
            RecoveryFile::Drafts drafts;
            for (const auto& [path, saved, edited] : files)
                drafts[path] = {saved, *edited};
            return recovery->write(drafts);
        },
        [this](const std::optional<QString>& error) {
            if (error)
                emit announced(
                    tr("No copy of your unsaved work can be kept: %1. Save it soon.").arg(*error));
        });
}

void DocumentFiles::discard()
{
    m_discarded = true;
    keepCopy();
    m_tasks.finish();
}

void DocumentFiles::replaceText(const std::string& file, std::string_view text,
                                const std::string& step)
{
    Document::Transaction changes(m_document);
    changes.rewrite(file, text);
    changes.commit(step);
    noteChange();
}

bool DocumentFiles::merge(const Texts& disk)
{
    const std::size_t before = m_document.revision();
    for (const auto& [file, theirs] : disk) {
        m_document.adopt(file, theirs);
        if (*theirs == m_document.savedText(file)) {
            m_conflicts.erase(file);
        } else if (const auto both =
                       mergedFile(m_document.savedText(file), m_document.text(file), *theirs)) {
            m_conflicts.erase(file);
            replaceText(file, *both,
                        tr("Outside change to %1").arg(shortNameOf(file)).toStdString());
            m_document.noteOnDisk(file, theirs);
        } else if (!std::exchange(m_conflicts[file], theirs)) {
            emit conflicted(stringOf(file));
        }
    }
    return m_document.revision() != before;
}

std::optional<QString> DocumentFiles::putAside(const std::string& file, const QString& suffix,
                                               const std::string& text)
{
    QString path = stringOf(file) + '.' + suffix;
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = QString("%1.%2-%3").arg(stringOf(file), suffix).arg(number);
    const auto written = write(path, text);
    if (!written)
        emit announced(written.error());
    return written ? std::optional(QFileInfo(path).fileName()) : std::nullopt;
}

void DocumentFiles::resolve(const QString& path, bool keepOurs)
{
    const std::string file = path.toStdString();
    if (!m_conflicts.contains(file))
        return;
    const auto theirs = m_conflicts.at(file);
    const std::optional<QString> copy =
        putAside(file, keepOurs ? "theirs" : "mine", keepOurs ? *theirs : m_document.text(file));
    if (!copy)
        return;
    m_conflicts.erase(file);
    if (!keepOurs)
        replaceText(file, *theirs,
                    tr("Take %1 from the disk").arg(shortNameOf(file)).toStdString());
    m_document.noteOnDisk(file, theirs);
    noteChange();
    emit changed();
    emit announced(tr("The other version is kept as %1. This one is not saved yet.").arg(*copy));
}

std::expected<void, QString> DocumentFiles::write(const QString& path,
                                                  const std::string& text) const
{
    const QFileInfo info(path);
    if (!info.dir().mkpath(".") ||
        linksOutside(info.exists() ? info : QFileInfo(info.path()), m_address))
        return std::unexpected(
            tr("Cannot write %1: its folder cannot be made, or leads outside the world's.")
                .arg(path));
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(text.data(), std::ssize(text)) < 0 ||
        !file.commit())
        return std::unexpected(tr("Cannot write %1: %2.").arg(path, file.errorString()));
    return {};
}

bool DocumentFiles::save()
{
    Texts disk;
    for (const auto& [file, text] : m_document.unsaved()) {
        // A tile that the world did not list is no one's work.
        if (const auto theirs = m_document.savedText(file).empty() && isPaint(*text)
                                    ? nullptr
                                    : textOnDisk(m_address, file))
            disk[file] = theirs;
    }
    const Texts asked = m_conflicts;
    if (merge(disk))
        emit changed();
    if (!m_conflicts.empty()) {
        for (const auto& [file, text] : asked)
            emit conflicted(stringOf(file));
        return false;
    }
    // If the program ends between two files, the copy completes the save.
    keepCopy();
    m_tasks.finish();
    ++m_saves;
    // A tile is written before the list that names it, and removed after.
    std::vector<std::pair<std::string, std::shared_ptr<const std::string>>> files(
        std::from_range, m_document.unsaved());
    const auto gone = [this](const auto& file) {
        return file.second->empty() && isPaint(m_document.savedText(file.first));
    };
    std::ranges::stable_sort(files, {}, [&](const auto& file) {
        return gone(file) ? 2 : isPaint(*file.second) ? 0 : 1;
    });
    for (const auto& file : files) {
        if (gone(file)) {
            QFile::remove(stringOf(file.first));
        } else if (const auto written = write(stringOf(file.first), *file.second); !written) {
            emit announced(written.error());
            break;
        }
        m_document.noteOnDisk(file.first, file.second);
    }
    keepCopy();
    emit changed();
    return !m_document.modified();
}

bool DocumentFiles::recover()
{
    if (!m_recovery || std::exchange(m_recovered, true))
        return false;
    m_tasks.finish();
    QStringList messages;
    const FilePath folder = FilePath(m_address.file().toStdString()).folder();
    const std::vector<RecoveryFile::Drafts> abandoned = m_recovery->claimAbandoned(messages);
    bool whole = true;
    Document::Transaction changes(m_document);
    for (const auto& [path, draft] : abandoned | std::views::join) {
        const std::string file = (folder / path).normal().text();
        if (const auto both = mergedFile(draft.saved, draft.edited, m_document.text(file)))
            changes.rewrite(file, *both);
        else if (const std::optional<QString> copy = putAside(file, "recovered", draft.edited))
            messages << tr("%1 has changed since your unsaved work on it, which is kept as %2.")
                            .arg(shortNameOf(file), *copy);
        else
            whole = false;
    }
    const bool any = changes.commit(tr("Recover unsaved work").toStdString());
    if (any)
        messages << tr("Your unsaved work is back. Save to keep it, or undo to drop it.");
    if (!whole)
        m_recovery = std::make_shared<RecoveryFile>(m_address.file());
    if (!abandoned.empty())
        keepCopy();
    for (const QString& message : messages)
        emit announced(message);
    return any;
}

} // namespace sf
