#include "shell/FileMenu.h"

#include "author/EditorDialogs.h"
#include "author/Imports.h"
#include "storage/Settings.h"
#include "widgets/Actions.h"
#include "widgets/Dialogs.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>

namespace sf {

namespace {

void confirmRestart(QWidget& window, Commands commands)
{
    auto* box = makeMessageBox(window, FileMenu::tr("Start the story again"));
    if (commands.runtime().client().shared()) {
        box->setText(FileMenu::tr("A shared room keeps its own story. Leave it first."));
    } else {
        box->setText(FileMenu::tr("This resets your quests and all flags in this world. You keep "
                                  "your level and weapons."));
        box->setStandardButtons(QMessageBox::Reset | QMessageBox::Cancel);
        box->setDefaultButton(QMessageBox::Cancel);
    }
    QObject::connect(box, &QMessageBox::finished, box, [commands](int answer) {
        if (answer == QMessageBox::Reset)
            commands.restartStory();
    });
    box->open();
}

} // namespace

FileMenu::FileMenu(AuthorWorkspace& author, QaWorkspace& qa, QStringList& recent, QWidget& window)
    : QMenu(&window), m_author(author), m_qa(qa), m_recent(recent), m_window(window)
{
    WorldReloader& files = author.files();
    addAction(tr("New world…"), QKeySequence::New, this, [this] { makeNew(Starter::Blank); });
    addAction(tr("New world from the island…"), Qt::CTRL | Qt::ALT | Qt::Key_N, this,
              [this] { makeNew(Starter::Island); });
    addAction(tr("Open a world…"), QKeySequence::Open, this, [&] {
        askForFile(window, tr("Open a world"), QFileInfo(m_recent.value(0)).path(),
                   {tr("Worlds (*.toml *.sfworld)")}, false,
                   [this](const QString& file) { open({file}); });
    });
    m_recentMenu = addMenu(tr("Recent worlds"));
    addAction(tr("The island"), Qt::CTRL | Qt::Key_I, this, [this] { open({}); });
    addSeparator();
    addAction(tr("Save"), QKeySequence::Save, this, [&] {
        const bool modified = files.documents().document().modified();
        if (files.documents().save())
            emit author.announced(modified ? tr("Saved") : tr("Nothing has changed"));
    });
    addAction(tr("Read the world again"), Qt::Key_F5, &files, &WorldReloader::reload);
    addAction(tr("Start the story again…"), Qt::SHIFT | Qt::Key_F5, this,
              [&] { confirmRestart(window, author.game().commands()); });
    QAction* outside = addSwitch(*this, tr("Let this world read outside its folder"),
                                 Qt::CTRL | Qt::SHIFT | Qt::Key_X, [&](bool) {
                                     const WorldAddress& address = files.latest().address;
                                     files.open({address.path, !address.outsideAllowed});
                                 });
    addSeparator();
    addAction(tr("Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);

    connect(this, &QMenu::aboutToShow, this, [=, this, &files] {
        outside->setChecked(files.latest().address.outsideAllowed);
        listRecent();
    });
    connect(&files, &WorldReloader::opened, this, &FileMenu::remember);
    connect(&author.editing(), &EditSession::wantsOwnWorld, this, [this] {
        if (!QApplication::activeModalWidget())
            makeNew(Starter::Island);
    });
    connect(
        &files.documents(), &DocumentFiles::conflicted, this,
        [&](const QString& file) { askWhichToKeep(window, files.documents(), file); },
        Qt::QueuedConnection);
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    author.game().viewport().installEventFilter(this);
}

void FileMenu::makeNew(Starter starter)
{
    askForNewWorld(m_window, m_author.editing(), starter,
                   [this](const QString& file) { open({m_made = QDir::cleanPath(file)}); });
}

void FileMenu::open(const WorldAddress& address)
{
    WorldReloader& files = m_author.files();
    if (address.file() == files.latest().address.file())
        files.open(address);
    else
        askToSave(m_window, files.documents(), [&files, address] { files.open(address); });
}

void FileMenu::listRecent()
{
    m_recentMenu->clear();
    for (const QString& file : std::as_const(m_recent))
        m_recentMenu->addAction(asMenuText(file), this, [this, file] { open({file}); });
    m_recentMenu->setEnabled(!m_recent.isEmpty());
}

void FileMenu::remember(const QString& file)
{
    if (file == std::exchange(m_made, {})) {
        emit wantsEditor();
        m_author.editing().overlook(m_author.world().positionOf(m_author.world().places.front()));
    }
    if (file == kIsland)
        return;
    const QString path = QFileInfo(file).absoluteFilePath();
    m_recent.removeAll(path);
    m_recent = QStringList{path} + m_recent.mid(0, Settings::kMostRecentWorlds - 1);
}

bool FileMenu::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
        return QMenu::eventFilter(watched, event);
    auto* drop = static_cast<QDropEvent*>(event);
    const QString path = drop->mimeData()->urls().value(0).toLocalFile();
    if (!drop->mimeData()->hasUrls())
        return false;
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(!path.isEmpty());
    if (type != QEvent::Drop || path.isEmpty())
        return true;
    const std::optional<QPointF> inView =
        watched == &m_window ? std::nullopt : std::optional(drop->position());
    // Of several models, each is placed a little to the right of the last.
    constexpr int kPointsApart = 40;
    for (const auto& [index, url] : std::views::enumerate(drop->mimeData()->urls())) {
        if (index == 0 || isModel(url.toLocalFile()))
            openDropped(url.toLocalFile(), inView.transform([&](QPointF at) {
                return at + QPointF(index * kPointsApart, 0);
            }));
    }
    return true;
}

void FileMenu::openDropped(const QString& path, std::optional<QPointF> inView)
{
    EditSession& session = m_author.editing();
    if (const QFileInfo file(path);
        file.isDir() || file.suffix().toLower() == "toml" || isPack(path))
        open({path});
    else if (!isModel(path) && !isHeightmap(path))
        m_qa.open(path);
    else if (!session.active())
        emit m_author.announced(
            tr("%1 can be dropped while you edit, in the Author layout.").arg(file.fileName()));
    else if (isModel(path))
        m_author.library().drop(path, inView ? session.pointerAt(*inView) : session.aim());
    else
        askToImportHeights(m_window, session, path);
}

} // namespace sf
