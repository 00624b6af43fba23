#include "author/panels/CameraPanel.h"

#include "author/PlaceText.h"
#include "author/panels/OverrideSliders.h"
#include "widgets/Dialogs.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QInputDialog>
#include <QScrollArea>

namespace sf {
namespace {

QCheckBox* makeSwitch(const QString& text, const QString& tip)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(text);
    box->setToolTip(tip);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

} // namespace

CameraPanel::CameraPanel(AuthorWorkspace& author) : Panel(270ms), m_author(author)
{
    auto* sliders = new OverrideSliders(author.editing());
    connect(this, &Panel::refreshed, sliders, &OverrideSliders::follow);
    auto* contents = new QWidget;
    contents->setObjectName("Buttons");
    makeBox<QVBoxLayout>({makeSwitches(), makePlaceControls(), sliders, kSpacer}, contents)
        ->setContentsMargins(kMargins);

    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    makeBox<QVBoxLayout>({scroll}, this);
    scroll->setWidget(contents);
}

QLayout* CameraPanel::makeSwitches()
{
    m_free = makeSwitch(tr("Free camera"), tr("Fly with the walking keys; jump rises (F2)"));
    m_held =
        makeSwitch(tr("Hold culling"),
                   tr("Leave streaming and culling here, and fly off to watch them (Shift+F2)"));
    connect(m_free, &QCheckBox::clicked, &m_author, &AuthorWorkspace::setFreeCamera);
    connect(m_held, &QCheckBox::clicked, &m_author, &AuthorWorkspace::setHeld);
    m_overlays = {makeSwitch(tr("Bounds"), tr("The boxes that pieces are culled by")),
                  makeSwitch(tr("Cells"), tr("The 64 m squares that are built and dropped")),
                  makeSwitch(tr("Detail levels"),
                             tr("Green is near and blue is far; the ring is the border")),
                  makeSwitch(tr("Colliders"), tr("The solid triangles in front of the camera")),
                  makeSwitch(tr("Lamp slots"),
                             tr("Gold lamps hold a slot, and show their range; grey ones do not"))};

    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    grid->addWidget(m_free, 0, 0);
    grid->addWidget(m_held, 0, 1);
    for (const auto [index, box] : std::views::enumerate(m_overlays)) {
        connect(box, &QCheckBox::clicked, this, [this, index](bool shown) {
            m_author.commands().inspect(
                [&](Inspection& inspection) { inspection.overlays[index] = shown; });
        });
        grid->addWidget(box, 1 + index / 2, index % 2);
    }
    return grid;
}

QLayout* CameraPanel::makePlaceControls()
{
    setNames(m_place, "Go to", tr("Go to"));
    m_place->setPlaceholderText(tr("Go to x, z or a place"));
    connect(m_place, &QLineEdit::returnPressed, this, &CameraPanel::goTo);
    QToolButton* copy = makeButton(tr("Copy"), tr("Copy this position as TOML"));
    connect(copy, &QToolButton::clicked, this, [this] {
        const Bookmark here = m_author.here();
        const QString text = tomlOf(m_author.world(), here.at, glm::radians(here.turn));
        QGuiApplication::clipboard()->setText(text);
        emit m_author.announced(tr("Copied %1").arg(text.simplified()));
    });

    m_bookmarks->setPlaceholderText(tr("Bookmarks"));
    m_bookmarks->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_bookmarks, &QComboBox::activated, this,
            [this](int row) { m_author.visit(m_listed[row]); });
    QToolButton* add = makeButton("+", tr("Bookmark this view"));
    connect(add, &QToolButton::clicked, this, &CameraPanel::addBookmark);
    connect(m_remove, &QToolButton::clicked, this,
            [this] { m_author.removeBookmark(m_bookmarks->currentText()); });

    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    grid->addWidget(m_place, 0, 0);
    grid->addWidget(copy, 0, 1, 1, 2);
    grid->addWidget(m_bookmarks, 1, 0);
    grid->addWidget(add, 1, 1);
    grid->addWidget(m_remove, 1, 2);
    return grid;
}

void CameraPanel::goTo()
{
    const auto place = parsePlace(m_author.world(), m_place->text());
    if (place)
        m_author.visit(*place);
    else
        emit m_author.announced(tr("Cannot go there: %1.").arg(place.error()));
}

void CameraPanel::addBookmark()
{
    auto* dialog =
        makeInputDialog(*this, tr("Bookmark"), tr("A name for this view, to come back to it by:"));
    const Vec3 at = m_author.here().at;
    dialog->setTextValue(QString("%1, %2").arg(qRound(at.x)).arg(qRound(at.z)));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& name) {
        if (!name.trimmed().isEmpty())
            m_author.addBookmark(name.trimmed());
    });
    dialog->open();
}

void CameraPanel::refresh()
{
    const Inspection& inspection = m_author.runtime().inspection();
    m_free->setChecked(inspection.freeCamera.has_value());
    m_held->setChecked(inspection.held);
    for (const auto [index, box] : std::views::enumerate(m_overlays))
        box->setChecked(inspection.overlays[index]);
    if (const QList<Bookmark> now = m_author.bookmarks(); std::exchange(m_listed, now) != now) {
        m_bookmarks->clear();
        for (const Bookmark& bookmark : now)
            m_bookmarks->addItem(bookmark.name);
    }
    m_remove->setEnabled(m_bookmarks->currentIndex() >= 0);
}

} // namespace sf
