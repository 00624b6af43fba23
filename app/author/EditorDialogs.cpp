#include "author/EditorDialogs.h"

#include "author/Imports.h"
#include "editing/Edits.h"
#include "editing/Navigation.h"
#include "widgets/Actions.h"
#include "widgets/Controls.h"
#include "widgets/Dialogs.h"

namespace sf {
namespace {

QSpinBox* addMetres(QFormLayout& form, const QString& label, Vec2 range, float value)
{
    auto* box = new QSpinBox;
    box->setObjectName(label);
    box->setRange(qRound(range.x), qRound(range.y));
    box->setValue(qRound(value));
    box->setSuffix(" m");
    form.addRow(label, box);
    return box;
}

/// New land may have buried the camera.
void showTheStartOnceRead(EditSession& session)
{
    const auto show = [&session] {
        const World& world = *session.game().world();
        session.setCamera(framing({.pitch = glm::radians(60.0F)},
                                  Box::around(world.onGround(world.places.front().at), 60)));
    };
    QObject::connect(&session.game(), &FrameLoop::worldReplaced, &session, show,
                     Qt::SingleShotConnection);
}

void askForHeights(QWidget& window, EditSession& session, const QString& file, Cell pixels)
{
    const World& world = session.editor().world();
    const Landform::Relief& now = world.terrain.landform().relief;
    const auto [dialog, form] = makeFormDialog(window, tr("Import a heightmap"));
    auto* about = new QLabel(
        tr("%1 has %2 × %3 pixels.\nIt spans the world, with its first row to the north.")
            .arg(QFileInfo(file).fileName())
            .arg(pixels.x)
            .arg(pixels.y));
    about->setTextFormat(Qt::PlainText);
    form->addRow(about);
    // Two of the ground's finest triangles to a pixel, and the relief of high mountains.
    const float size = now.map
                           ? world.size
                           : std::max(world.size, (pixels.x - 1) * 2 * HeightPatch::kFinestSpacing);
    QSpinBox* side = addMetres(*form, tr("The world's side"), {16, 32'768}, size);
    QSpinBox* black = addMetres(*form, tr("Black is at"), {-1000, 5000}, now.heights.x);
    QSpinBox* white = addMetres(*form, tr("White is at"), {-1000, 5000},
                                now.map ? now.heights.y : std::round(size / 140) * 10);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog, [=, &session] {
        if (!session.editor().ready())
            return;
        const QString folder = QFileInfo(session.files().latest().address.file()).path();
        const auto inside = bringFileIn(folder, file);
        if (!inside)
            return emit session.announced(inside.error());
        const QString path = QFileInfo(stringOf(session.editor().catalogue().terrainFile()))
                                 .absoluteDir()
                                 .relativeFilePath(QDir(folder).absoluteFilePath(*inside));
        session.setCamera(session.camera());
        if (session.perform(importingHeights(session.editor(), path.toStdString(),
                                             Vec2(black->value(), white->value()), side->value())))
            showTheStartOnceRead(session);
    });
    side->selectAll();
    dialog->open();
}

} // namespace

void askToSave(QWidget& window, DocumentFiles& documents, const std::function<void()>& then)
{
    if (!documents.document().modified())
        return then();
    QMessageBox* box =
        makeMessageBox(window, tr("Unsaved changes"), tr("Save your changes to this world?"));
    box->setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->setDefaultButton(QMessageBox::Save);
    QObject::connect(
        box, &QMessageBox::finished, &documents,
        [&documents, then](int answer) {
            if (answer == QMessageBox::Discard)
                documents.discard();
            if (answer == QMessageBox::Discard || (answer == QMessageBox::Save && documents.save()))
                then();
        },
        Qt::QueuedConnection);
    box->open();
}

void askWhichToKeep(QWidget& window, DocumentFiles& documents, const QString& file)
{
    QMessageBox* box = makeMessageBox(
        window, tr("Changed in two places"),
        tr("Another program has changed %1 in lines that you have changed too.\n\nWhich version do "
           "you go on with? The other is kept in a file beside it.")
            .arg(QFileInfo(file).fileName()));
    const QAbstractButton* ours = box->addButton(tr("Keep mine"), QMessageBox::AcceptRole);
    const QAbstractButton* theirs =
        box->addButton(tr("Take the file's"), QMessageBox::DestructiveRole);
    box->addButton(tr("Decide later"), QMessageBox::RejectRole);
    QObject::connect(box, &QMessageBox::buttonClicked, &documents,
                     [=, &documents](const QAbstractButton* button) {
                         if (button == ours || button == theirs)
                             documents.resolve(file, button == ours);
                     });
    box->open();
}

void askForNewWorld(QWidget& window, EditSession& session, Starter starter,
                    const std::function<void(const QString&)>& then)
{
    askForFile(window,
               starter == Starter::Island ? tr("New world from the island") : tr("New world"),
               "world.toml", {tr("Worlds (*.toml)")}, true,
               [&session, starter, then](const QString& file) {
                   if (const auto created = createWorld(file, starter))
                       then(file);
                   else
                       emit session.announced(tr("No world was made: %1.").arg(created.error()));
               });
}

void askToImportHeights(QWidget& window, EditSession& session, const QString& file)
{
    if (!session.editor().ready())
        return;
    if (const std::optional<std::string> why = session.editor().obstacle())
        return session.editor().refused(*why);
    if (file.isEmpty())
        return askForFile(
            window, tr("Import a heightmap"), {}, {tr("Heightmaps (*.png *.raw *.r16)")}, false,
            [&](const QString& chosen) { askToImportHeights(window, session, chosen); });
    QFile source(file);
    const Result<Heightmap> map =
        source.open(QIODevice::ReadOnly)
            ? Heightmap::read(source.read(gltf::kLargestFile).toStdString(),
                              !file.endsWith(".png", Qt::CaseInsensitive))
            : std::unexpected(source.errorString().toStdString());
    if (map)
        askForHeights(window, session, file, map->size());
    else
        emit session.announced(
            tr("%1 is no heightmap: %2.").arg(QFileInfo(file).fileName(), stringOf(map.error())));
}

void askToGroup(QWidget& window, EditSession& session)
{
    QInputDialog* ask =
        makeInputDialog(window, tr("Group into a prefab"), tr("The new prefab's name:"));
    ask->setTextValue("group");
    QObject::connect(
        ask, &QInputDialog::textValueSelected, &session, [&session](const QString& name) {
            if (session.active())
                session.perform(grouping(session.editor(), name.trimmed().toStdString()));
        });
    ask->open();
}

void askForRegion(QWidget& window, EditSession& session)
{
    const Catalogue& catalogue = session.editor().catalogue();
    QStringList names;
    for (const std::size_t row : catalogue.others()) {
        if (catalogue.rows()[row].kind->is("region") && !catalogue.rows()[row].inherited)
            names << stringOf(catalogue.rows()[row].name);
    }
    QInputDialog* ask = makeInputDialog(window, tr("Move to a region"),
                                        tr("It stays where it is, and is written in:"));
    ask->setComboBoxItems(names << tr("No region"));
    QObject::connect(
        ask, &QInputDialog::textValueSelected, &session, [&session](const QString& name) {
            if (!session.active())
                return;
            const Editor& editor = session.editor();
            session.perform(movingToRegion(
                editor, editor.catalogue()
                            .rowNamed("region", name.toStdString())
                            .and_then([&](std::size_t row) { return editor.entryOfRow(row); })));
        });
    ask->open();
}

} // namespace sf
