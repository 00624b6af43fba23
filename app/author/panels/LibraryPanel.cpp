#include "author/panels/LibraryPanel.h"

#include "author/EditorInput.h"
#include "editing/Edits.h"
#include "editing/tools/DrawTool.h"

namespace sf {
namespace {

constexpr int kPictureSide = 60;

/// A picture over its name. That has two lines, since those of a kit differ at their ends.
class ThumbnailDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {kPictureSide + 20, kPictureSide + 2 * option.fontMetrics.height() + 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(Qt::NoPen);
        painter->setBrush(option.state.testFlag(QStyle::State_Selected)    ? theme().accent
                          : option.state.testFlag(QStyle::State_MouseOver) ? theme().line
                                                                           : Qt::transparent);
        painter->drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 4, 4);
        painter->drawImage(QRect(option.rect.center().x() - kPictureSide / 2, option.rect.top() + 3,
                                 kPictureSide, kPictureSide),
                           index.data(Qt::DecorationRole).value<QImage>());
        QFont small = option.font;
        small.setPointSizeF(small.pointSizeF() * 0.88);
        painter->setFont(small);
        painter->setPen(theme().text);
        const QRect label = option.rect.adjusted(2, kPictureSide + 3, -2, 0);
        painter->drawText(label, Qt::AlignHCenter | Qt::TextWordWrap,
                          QFontMetrics(small).elidedText(index.data().toString().replace('_', ' '),
                                                         Qt::ElideMiddle, label.width() * 5 / 3));
        painter->restore();
    }
};

} // namespace

LibraryPanel::LibraryPanel(AuthorWorkspace& author)
    : Panel(1300ms), m_session(author.editing()), m_library(author.library())
{
    m_found->setSourceModel(&m_library);
    m_found->setFilterRole(Library::kSearchRole);
    setNames(m_search, "Search the library", tr("Search the library"));
    m_search->setPlaceholderText(tr("Search prefabs and models  ( / )"));
    m_search->setClearButtonEnabled(true);
    setNames(m_list, "Library", tr("Prefabs and models"));
    m_list->setModel(m_found);
    m_list->setItemDelegate(new ThumbnailDelegate(m_list));
    m_list->setFlow(QListView::LeftToRight);
    m_list->setWrapping(true);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setUniformItemSizes(true);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setMinimumHeight(1);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_list->viewport()->installEventFilter(this);
    setNames(m_scale, "Kit scale", tr("The kit's scale"),
             tr("Multiplies the size of every model in this one's folder"));
    m_scale->setRange(0.001, 1000);
    m_scale->setDecimals(3);
    m_scale->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    m_scale->setKeyboardTracking(false);
    setColumn({m_search, m_list, makeRow({{m_kit, 1}, m_scale})}, 4);

    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        QString pattern;
        for (const QString& word : text.split(' ', Qt::SkipEmptyParts))
            pattern += "(?=.*" + QRegularExpression::escape(word) + ')';
        m_found->setFilterRegularExpression(
            QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        const QModelIndexList exact =
            m_found->match(m_found->index(0, 0), Qt::DisplayRole,
                           m_search->text().section(' ', 0, 0), 1, Qt::MatchFixedString);
        m_list->setCurrentIndex(exact.value(0, m_found->index(0, 0)));
        take();
    });
    connect(m_list, &QListView::clicked, this, &LibraryPanel::take);
    connect(m_list, &QListView::activated, this, &LibraryPanel::take);
    connect(m_list, &QListView::customContextMenuRequested, this, &LibraryPanel::offerMore);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &LibraryPanel::followCurrent);
    connect(&m_session.files(), &WorldReloader::catalogued, this, [this] {
        if (isVisible())
            refresh();
    });
    // A prefab that is in hand takes on its look as soon as that is known, or its kit's new scale.
    connect(&m_library, &Library::dataChanged, this,
            [this](const QModelIndex& first, const QModelIndex& last) {
                if (first == last && currentRow() == first.row() &&
                    m_session.toolName() == "piece" && !m_session.holding)
                    m_session.place(m_library.stampOf(first.row()));
            });
    connect(m_scale, &QDoubleSpinBox::valueChanged, this, [this](double scale) {
        if (const std::optional<int> row = currentRow())
            m_session.perform(scalingKit(m_library.kitOf(*row).toStdString(), scale));
    });
    connect(m_scale, &QDoubleSpinBox::editingFinished, this, [this] {
        if (m_scale->hasFocus())
            emit m_session.wantsKeyboard();
    });
    followCurrent();
}

void LibraryPanel::refresh()
{
    m_library.rescan();
    if (!m_scale->hasFocus())
        followCurrent();
}

std::optional<int> LibraryPanel::currentRow() const
{
    const QModelIndex index = m_found->mapToSource(m_list->currentIndex());
    return index.isValid() ? std::optional(index.row()) : std::nullopt;
}

void LibraryPanel::followCurrent()
{
    const QString kit = currentRow()
                            .transform([this](int row) { return m_library.kitOf(row); })
                            .value_or(QString());
    const QSignalBlocker blocker(m_scale);
    m_scale->setVisible(!kit.isEmpty());
    m_scale->setValue(m_library.scaleOfKit(kit));
    m_kit->setText(
        kit.isEmpty()
            ? tr("Click one, or drag it into the view")
            : tr("Scale of %1").arg(kit == "." ? tr("this folder") : QFileInfo(kit).fileName()));
}

void LibraryPanel::take()
{
    const std::optional<int> row = currentRow();
    if (!row || !m_session.active())
        return;
    m_session.place(m_library.stampOf(*row));
    emit m_session.wantsKeyboard();
}

bool LibraryPanel::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease) {
        const auto& mouse = static_cast<QMouseEvent&>(*event);
        m_pressedAt = mouse.buttons() == Qt::LeftButton && m_list->indexAt(mouse.pos()).isValid()
                          ? std::optional(mouse.pos())
                          : std::nullopt;
    }
    if (event->type() != QEvent::MouseMove || !m_pressedAt)
        return false;
    if ((static_cast<QMouseEvent*>(event)->pos() - *m_pressedAt).manhattanLength() >
        QApplication::startDragDistance())
        drag();
    return true;
}

void LibraryPanel::drag()
{
    m_pressedAt.reset();
    const std::optional<int> row = currentRow();
    if (!row || !m_session.active())
        return;
    m_session.place(m_library.stampOf(*row));
    auto* mime = new QMimeData;
    mime->setData(EditorInput::kPrefabType, "1");
    auto* drag = new QDrag(m_list);
    drag->setMimeData(mime);
    drag->exec(Qt::CopyAction);
    m_session.backToSelecting();
    emit m_session.wantsKeyboard();
}

void LibraryPanel::offerMore(QPoint at)
{
    const std::optional<int> row = currentRow();
    if (!row || !m_session.active())
        return;
    const Stamp stamp = m_library.stampOf(*row);
    const auto design = [stamp](WorldEdit& edit) {
        if (stamp.design && !edit.hasPrefab(stamp.prefab))
            edit.addPrefab(stamp.prefab, stamp.design);
    };
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Draw a row of it"), this, [this, stamp, design] {
        m_session.perform({"Add the prefab " + stamp.prefab, design});
        const float length =
            stamp.mesh && !stamp.mesh->empty() ? std::max(stamp.mesh->bounds.size().x, 0.5F) : 5;
        m_session.use(std::make_unique<DrawTool>(m_session.editor(), Kind::named("row"),
                                                 Value::table({{"prefab", Value::of(stamp.prefab)},
                                                               {"every", Value::of(length)}})),
                      "row");
        emit m_session.wantsKeyboard();
    });
    menu->addAction(tr("Paint as scatter"), this, [this, stamp, design] {
        Editor& editor = m_session.editor();
        const Proposal layer = adding(
            editor, Kind::named("scatter"),
            Value::table({{"name", Value::of(stamp.prefab)}, {"prefab", Value::of(stamp.prefab)}}));
        const auto both = [&](WorldEdit& edit) {
            design(edit);
            layer.work(edit);
        };
        if (!findNamed(editor.world().scatter, stamp.prefab) &&
            !m_session.perform({layer.name, both}))
            return;
        m_session.brush.layer = stamp.prefab;
        m_session.use(Brush::Effect::Plant);
        emit m_session.wantsKeyboard();
    });
    menu->popup(m_list->viewport()->mapToGlobal(at));
}

} // namespace sf
