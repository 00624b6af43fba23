#include "shell/FileMenu.h"

#include "files/NewWorld.h"
#include "storage/Settings.h"
#include "widgets/Actions.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>

namespace sf {

namespace {

void confirmRestart(QWidget& window, Commands commands)
{
    auto* box = new QMessageBox(&window);
    box->setWindowTitle(FileMenu::tr("Start the story again"));
    if (commands.runtime().client().shared()) {
        box->setText(FileMenu::tr("A shared room keeps its own story. Leave it first."));
    } else {
        box->setText(FileMenu::tr("This resets your quests and all flags in this world. You keep "
                                  "your level and weapons."));
        box->setStandardButtons(QMessageBox::Reset | QMessageBox::Cancel);
        box->setDefaultButton(QMessageBox::Cancel);
    }
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QMessageBox::finished, box, [commands](int answer) {
        if (answer == QMessageBox::Reset)
            commands.restartStory();
    });
    box->open();
}

} // namespace

FileMenu::FileMenu(AuthorWorkspace& author, QaWorkspace& qa, QStringList& recent, QWidget& window)
    : QMenu(&window), m_author(author), m_qa(qa), m_recent(recent)
{
    WorldReloader& files = author.files();
    addAction(tr("New world…"), QKeySequence::New, this, [&] {
        askForFile(window, tr("New world"), "world.toml", {tr("Worlds (*.toml)")}, true,
                   [this](const QString& file) { openNew(file); });
    });
    addAction(tr("Open a world…"), QKeySequence::Open, this, [&] {
        askForFile(window, tr("Open a world"), QFileInfo(m_recent.value(0)).path(),
                   {tr("Worlds (*.toml)")}, false,
                   [&](const QString& file) { files.open({file}); });
    });
    m_recentMenu = addMenu(tr("Recent worlds"));
    addAction(tr("The island"), Qt::CTRL | Qt::Key_I, this, [&] { files.open({}); });
    addSeparator();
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
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    author.game().viewport().installEventFilter(this);
}

void FileMenu::openNew(const QString& file)
{
    if (const auto created = createWorld(file, false))
        m_author.files().open({file});
    else
        emit m_author.announced(tr("No world was made: %1.").arg(created.error()));
}

void FileMenu::listRecent()
{
    m_recentMenu->clear();
    for (const QString& file : std::as_const(m_recent))
        m_recentMenu->addAction(QString(file).replace('&', "&&"), this,
                                [this, file] { m_author.files().open({file}); });
    m_recentMenu->setEnabled(!m_recent.isEmpty());
}

void FileMenu::remember(const QString& file)
{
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
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(!path.isEmpty());
    if (type == QEvent::Drop && !path.isEmpty())
        openDropped(path);
    return true;
}

void FileMenu::openDropped(const QString& path)
{
    const QFileInfo file(path);
    const QString suffix = file.suffix().toLower();
    if (file.isDir() || suffix == "toml")
        m_author.files().open({path});
    else if (suffix == "glb" || suffix == "gltf")
        emit m_author.announced(
            tr("A model comes in through a world file. Give a prefab model = \"%1\".")
                .arg(file.fileName()));
    else
        m_qa.open(path);
}

} // namespace sf
