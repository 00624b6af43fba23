#include "author/EditorBar.h"

#include "author/EditorDialogs.h"
#include "editing/Edits.h"
#include "editing/tools/DrawTool.h"
#include "widgets/Actions.h"
#include "widgets/Boxes.h"

namespace sf {

EditorBar::EditorBar(EditSession& session, QWidget& window)
    : QToolBar(tr("Editor"), &window), m_session(session), m_window(window)
{
    setObjectName("editor");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    QMenu* tools = makeToolsMenu();
    show(m_play, tr("▶ Play"));
    addSeparator();
    addWidget(makeMenuButton(tr("&Edit ▾"), makeEditMenu()));
    addWidget(makeMenuButton(tr("&Add ▾"), makeAddMenu()));
    addWidget(makeMenuButton(tr("&Land ▾"), makeLandMenu()));
    addWidget(makeMenuButton(tr("T&ools ▾"), tools));
    addSeparator();
    show(m_undo, tr("Undo"));
    show(m_redo, tr("Redo"));
    addSeparator();
    for (QAction* mode : m_modes)
        show(mode, mode->text());
    addSeparator();
    addSnapping();
    addBrushControls();
    connect(&session, &EditSession::toolChanged, this, &EditorBar::follow);
    connect(&session, &EditSession::changed, this, &EditorBar::follow);
    follow();
}

QAction* EditorBar::add(QMenu& menu, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& work, Need need)
{
    QAction* action = menu.addAction(text, keys, this, [this, work] {
        // A drag holds the entries as they were when it began.
        if (std::exchange(m_session.holding, false))
            m_session.tool().cancel();
        work();
        m_session.touch();
    });
    action->setObjectName(text);
    return m_actions.emplace_back(action, need).first;
}

QAction* EditorBar::addToggle(QMenu& menu, const QString& text, const QKeySequence& keys,
                              bool& flag)
{
    QAction* action = add(menu, text, keys, [&flag] { flag = !flag; });
    action->setCheckable(true);
    return m_toggles.emplace_back(action, &flag).first;
}

void EditorBar::show(QAction* action, const QString& label)
{
    action->setIconText(label);
    action->setToolTip(QString("%1 (%2)").arg(action->text(), action->shortcut().toString()));
    addAction(action);
}

void EditorBar::addClipboardActions(QMenu& menu)
{
    const auto copy = [this] {
        const Result<std::string> toml = attempt([this] { return copied(m_editor); });
        if (toml)
            QGuiApplication::clipboard()->setText(stringOf(*toml));
        else
            m_editor.refused(toml.error());
        return toml.has_value();
    };
    const auto remove = [this] { m_session.perform(deleting(m_editor, m_editor.outermost())); };
    add(
        menu, tr("Cut"), QKeySequence::Cut,
        [=] {
            if (copy())
                remove();
        },
        Need::Selection);
    add(menu, tr("Copy as TOML"), QKeySequence::Copy, copy, Need::Selection);
    add(menu, tr("Paste"), QKeySequence::Paste, [this] {
        const auto land =
            m_session.pointer ? Surfaces(m_editor).land(m_session.aim()) : std::nullopt;
        m_session.perform(pasting(QGuiApplication::clipboard()->text().toStdString(),
                                  land.transform([this](const Surface& at) {
                                      return m_editor.snapping.point(flat(at.point));
                                  })));
    });
    add(
        menu, tr("Duplicate"), Qt::CTRL | Qt::Key_D,
        [this] { m_session.perform(duplicating(m_editor)); }, Need::Selection);
    add(
        menu, tr("Delete"), Qt::Key_Delete,
        [this, remove] {
            if (!m_session.tool().erase())
                remove();
        },
        Need::Selection);
}

QMenu* EditorBar::makeEditMenu()
{
    auto* menu = new QMenu(this);
    m_undo = add(*menu, tr("Undo"), Qt::CTRL | Qt::Key_Z, [this] { m_editor.undo(); });
    m_redo = add(*menu, tr("Redo"), {}, [this] { m_editor.redo(); });
    m_redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addSeparator();
    addClipboardActions(*menu);
    menu->addSeparator();
    add(
        *menu, tr("Drop to the ground"), Qt::Key_End,
        [this] { m_session.perform(droppingToGround(m_editor, m_editor.outermost())); },
        Need::Selection);
    add(
        *menu, tr("Group into a prefab…"), Qt::CTRL | Qt::Key_G,
        [this] { askToGroup(m_window, m_session); }, Need::Selection);
    add(
        *menu, tr("Move to a region…"), Qt::Key_M, [this] { askForRegion(m_window, m_session); },
        Need::Selection);
    menu->addSeparator();
    add(*menu, tr("Hide"), Qt::Key_H, [this] { m_editor.hideSelection(); }, Need::Selection);
    add(*menu, tr("Show all"), Qt::SHIFT | Qt::Key_H, [this] { m_editor.showAll(); });
    add(*menu, tr("Lock"), Qt::Key_L, [this] { m_editor.lockSelection(); }, Need::Selection);
    add(*menu, tr("Unlock all"), Qt::SHIFT | Qt::Key_L, [this] { m_editor.unlockAll(); });
    return menu;
}

QMenu* EditorBar::makeAddMenu()
{
    auto* menu = new QMenu(this);
    const auto drawn = [&](const QString& text, const QKeySequence& keys, const char* kind,
                           bool buried = false) {
        add(*menu, text, keys, [=, this] {
            auto tool = std::make_unique<DrawTool>(m_editor, Kind::named(kind));
            tool->setBuried(buried);
            m_session.use(std::move(tool), kind);
            emit m_session.wantsKeyboard();
        });
    };
    add(*menu, tr("A piece, by name…"), Qt::Key_Slash, [this] { emit m_session.wantsLibrary(); });
    drawn(tr("Road"), Qt::Key_1, "road");
    drawn(tr("Paving"), Qt::Key_2, "paving");
    drawn(tr("River"), Qt::Key_3, "river");
    drawn(tr("Lake"), Qt::Key_4, "lake");
    menu->addSeparator();
    drawn(tr("Cellar"), Qt::Key_5, "interior", true);
    drawn(tr("Hole with a ramp"), Qt::Key_6, "hole");
    drawn(tr("Interior on the ground"), Qt::Key_7, "interior");
    drawn(tr("Region"), Qt::Key_8, "region");
    menu->addSeparator();
    drawn(tr("Place"), Qt::SHIFT | Qt::Key_P, "place");
    drawn(tr("Parked car"), Qt::SHIFT | Qt::Key_V, "vehicle");
    drawn(tr("Goal"), Qt::SHIFT | Qt::Key_G, "goal");
    drawn(tr("Trigger"), Qt::SHIFT | Qt::Key_T, "trigger");
    drawn(tr("Monster area"), Qt::SHIFT | Qt::Key_M, "wilds");
    drawn(tr("Crowd"), Qt::SHIFT | Qt::Key_C, "crowd");
    drawn(tr("Route for bench"), Qt::SHIFT | Qt::Key_B, "route");
    menu->addSeparator();
    for (const auto& [kind, key] : {std::pair("dialogue", Qt::Key_D),
                                    {"quest", Qt::Key_Q},
                                    {"rule", Qt::Key_R},
                                    {"scatter", Qt::Key_S}})
        add(*menu, capitalised(stringOf(Kind::named(kind).title)), Qt::SHIFT | key,
            [this, kind] { m_session.perform(adding(m_editor, Kind::named(kind))); });
    return menu;
}

QMenu* EditorBar::makeLandMenu()
{
    auto* menu = new QMenu(this);
    add(*menu, tr("Import a heightmap…"), Qt::SHIFT | Qt::Key_I,
        [this] { askToImportHeights(m_window, m_session); });
    menu->addSeparator();
    for (const auto [index, title] : std::views::enumerate(Brush::kTitles)) {
        add(*menu, stringOf(title), Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + index),
            [this, index] {
                m_session.use(static_cast<Brush::Effect>(index));
                emit m_session.wantsKeyboard();
            });
    }
    return menu;
}

QMenu* EditorBar::makeToolsMenu()
{
    auto* menu = new QMenu(this);
    m_play = menu->addAction(tr("Play from here, or come back"), Qt::Key_F12, this, [this] {
        if (isHidden())
            emit wanted();
        else
            m_session.togglePlay();
        emit m_session.wantsKeyboard();
    });
    menu->addSeparator();
    const std::array names{tr("Move"), tr("Turn"), tr("Scale")};
    for (const auto [index, key] :
         std::views::enumerate(std::array{Qt::Key_W, Qt::Key_E, Qt::Key_R})) {
        m_modes[index] = add(*menu, names[index], key,
                             [this, index] { m_session.use(static_cast<Gizmo::Mode>(index)); });
        m_modes[index]->setCheckable(true);
    }
    add(*menu, tr("Turn left, or a smaller brush"), Qt::Key_BracketLeft,
        [this] { turnOrResize(1, false); });
    add(*menu, tr("Turn right, or a larger brush"), Qt::Key_BracketRight,
        [this] { turnOrResize(-1, false); });
    add(*menu, tr("Turn by a quarter"), Qt::Key_Q, [this] { turnOrResize(1, true); });
    menu->addSeparator();
    addToggle(*menu, tr("Snap to the ground and to floors"), Qt::Key_G, m_editor.snapping.ground);
    addToggle(*menu, tr("Snap to the faces of other pieces"), Qt::Key_N, m_editor.snapping.faces);
    menu->addSeparator();
    add(*menu, tr("Frame the selection"), Qt::Key_F, [this] { m_session.frameSelection(); });
    add(*menu, tr("View from above, or back"), Qt::Key_T, [this] { m_session.toggleTopView(); });
    addToggle(*menu, tr("See into rooms underground"), Qt::Key_U, m_editor.cutaway);
    return menu;
}

void EditorBar::turnOrResize(int sense, bool large)
{
    const float degrees = large                           ? 90
                          : m_editor.snapping.degrees > 0 ? m_editor.snapping.degrees
                                                          : 5;
    if (m_session.toolName() == "brush")
        m_radius->setValue(qRound(m_radius->value() * std::pow(0.8, sense)));
    else if (!m_session.tool().turn(glm::radians(degrees * sense)) && m_session.selecting())
        m_session.perform(nudging(m_editor, {}, glm::radians(degrees * sense)));
}

void EditorBar::addSnapping()
{
    const auto steps = [this](const QString& name, const QString& unit,
                              std::initializer_list<float> all, float& step) {
        QComboBox* box = makeComboBox(name, name, tr("What a drag snaps to. Hold Ctrl for none"));
        for (const float each : all)
            box->addItem(each == 0 ? tr("No %1").arg(name.toLower())
                                   : QString("%1 %2%3").arg(name).arg(each).arg(unit),
                         each);
        box->setCurrentIndex(box->findData(step));
        connect(box, &QComboBox::currentIndexChanged, this,
                [box, &step] { step = box->currentData().toFloat(); });
        m_ofPlacing.push_back(addWidget(box));
    };
    steps(tr("Grid"), " m", {0, 0.1F, 0.25F, 0.5F, 1, 2, 4}, m_editor.snapping.grid);
    steps(tr("Angle"), "°", {0, 5, 15, 30, 45, 90}, m_editor.snapping.degrees);
    for (const auto [toggle, label] :
         std::views::zip(m_toggles, std::array{tr("Ground"), tr("Faces"), tr("Underground")}))
        show(toggle.first, label);
}

void EditorBar::addBrushControls()
{
    Brush& brush = m_session.brush;
    setNames(m_radius, "Radius", tr("The brush's radius"));
    m_radius->setRange(4, 200);
    m_radius->setValue(qRound(brush.radius));
    m_radius->setPrefix(tr("Radius "));
    m_radius->setSuffix(" m");
    connect(m_radius, &QSpinBox::valueChanged, this, [this, &brush](int metres) {
        brush.radius = metres;
        m_session.touch();
    });
    auto* strength = new QSlider(Qt::Horizontal);
    setNames(strength, "Strength", tr("The brush's strength"));
    strength->setRange(5, 100);
    strength->setValue(qRound(brush.strength * 100));
    strength->setFixedWidth(90);
    strength->setFocusPolicy(Qt::TabFocus);
    connect(strength, &QSlider::valueChanged, this,
            [&brush](int percent) { brush.strength = percent / 100.0F; });
    connect(m_colour, &QToolButton::clicked, this, [this, &brush] {
        auto* dialog = new QColorDialog(QColor(dyeOf(brush.colour)), &m_window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::colorSelected, this,
                [&brush](const QColor& colour) { brush.colour = rgb(colour.rgb()); });
        dialog->open();
    });
    connect(m_layers, &QComboBox::textActivated, this,
            [&brush](const QString& name) { brush.layer = name.toStdString(); });
    m_layers->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* common = new QWidget;
    makeRow({m_radius, new QLabel(tr("Strength")), strength}, common)
        ->setContentsMargins(8, 0, 4, 0);
    common->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_ofBrushes = {addWidget(common), addWidget(m_colour), addWidget(m_layers)};
}

void EditorBar::follow()
{
    const bool active = m_session.active();
    for (const auto& [action, need] : m_actions)
        action->setEnabled(active && (need == Need::Editor || !m_editor.selection().empty()));
    for (const auto& [action, flag] : m_toggles)
        action->setChecked(*flag);
    for (const auto& [action, verb, step] :
         {std::tuple(m_undo, tr("Undo"), m_editor.document().lastStep()),
          {m_redo, tr("Redo"), m_editor.document().nextStep()}}) {
        const QString text = step ? verb + ": " + stringOf(step->name) : verb;
        action->setEnabled(active && step);
        action->setText(asMenuText(text));
        action->setToolTip(Qt::convertFromPlainText(
            QString("%1 (%2)").arg(text, action->shortcut().toString()), Qt::WhiteSpaceNormal));
    }
    m_play->setIconText(m_session.editing() ? tr("▶ Play") : tr("■ Edit"));
    for (const auto [mode, name] : std::views::zip(m_modes, std::array{"Move", "Turn", "Scale"}))
        mode->setChecked(active && m_session.toolName() == name);
    const bool painting = m_session.toolName() == "brush";
    for (QAction* action : m_ofPlacing)
        action->setVisible(!painting);
    m_ofBrushes[0]->setVisible(painting);
    m_ofBrushes[1]->setVisible(painting && m_session.brush.effect == Brush::Effect::Tint);
    m_ofBrushes[2]->setVisible(painting && m_session.brush.effect == Brush::Effect::Plant);
    if (!m_ofBrushes[2]->isVisible() || !m_editor.ready() || m_layers->view()->isVisible())
        return;
    m_layers->clear();
    for (const ScatterLayer& layer : m_editor.world().scatter)
        m_layers->addItem(stringOf(layer.name));
    m_layers->setCurrentText(stringOf(m_session.brush.layer));
}

} // namespace sf
