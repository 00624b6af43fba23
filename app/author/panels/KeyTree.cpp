#include "author/panels/KeyTree.h"

#include "author/panels/KeyDelegate.h"
#include "author/panels/ValueText.h"
#include "editing/Edits.h"
#include "widgets/Actions.h"
#include "widgets/Controls.h"
#include "widgets/Dialogs.h"
#include "widgets/Theme.h"

namespace sf {
namespace {

constexpr int kSectionRole = Qt::UserRole;
constexpr int kPathRole = Qt::UserRole + 1;
constexpr int kAddsRole = Qt::UserRole + 2;
constexpr int kIdentityRole = Qt::UserRole + 3;

KeyPath pathAt(const QModelIndex& index)
{
    KeyPath path;
    for (const QString& key : index.siblingAtColumn(0).data(kPathRole).toStringList())
        path.push_back(key.toStdString());
    return path;
}

/// Whether it is shown as rows of its own.
bool unfolds(const Value& value)
{
    return value.isTable() || value[0].isTable();
}

QStringList keysOf(const KeyPath& path)
{
    QStringList keys;
    for (const std::string& key : path)
        keys << stringOf(key);
    return keys;
}

} // namespace

KeyTree::KeyTree(EditSession& session) : m_session(session)
{
    setNames(this, "Keys", tr("Keys and their values"));
    setColumnCount(2);
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(12);
    setMinimumHeight(1);
    setColumnWidth(0, fontMetrics().horizontalAdvance("memory_mib") + 48);
    setItemDelegate(new KeyDelegate(*this));
    setEditTriggers(NoEditTriggers);
    setExpandsOnDoubleClick(false);
    connect(this, &QTreeView::clicked, this, &KeyTree::activate);
    for (const bool opened : {true, false})
        connect(this, opened ? &QTreeView::expanded : &QTreeView::collapsed, this,
                [this, opened](const QModelIndex& index) {
                    m_opened[index.data(kIdentityRole).toString()] = opened;
                });
    connect(itemDelegate(), &QAbstractItemDelegate::closeEditor, this, &KeyTree::follow,
            Qt::QueuedConnection);
}

std::vector<KeyTree::Section> KeyTree::wantedSections() const
{
    const Editor& editor = m_session.editor();
    if (!editor.ready())
        return {};
    const Catalogue& catalogue = editor.catalogue();
    std::vector<Entry> entries = editor.selection();
    if (entries.empty())
        entries = {*editor.present({&Kind::named("world"), {catalogue.main()}})};
    std::erase_if(entries,
                  [kind = entries.back().kind](const Entry& entry) { return entry.kind != kind; });
    const Entry& shown = entries.back();
    const QString title = entries.size() > 1 ? stringOf(editor.titleOf(entries))
                                             : capitalised(stringOf(shown.kind->title));
    std::vector<Section> sections{{entries, editor.valueOf(shown),
                                   std::ranges::all_of(entries, &Entry::inherited)
                                       ? tr("%1 of the island").arg(title)
                                       : title}};
    for (const std::string_view kind : {"prefab", "dialogue"}) {
        const std::string name = sections.front().value[kind].text;
        const std::optional<std::size_t> row =
            shown.kind->is(kind) ? std::nullopt : catalogue.rowNamed(kind, name);
        if (const std::optional<Entry> named = row ? editor.entryOfRow(*row) : std::nullopt)
            sections.push_back({{*named},
                                editor.valueOf(*named),
                                capitalised(stringOf(kind)) + ' ' + stringOf(name)});
    }
    return sections;
}

void KeyTree::follow()
{
    if (state() == EditingState || QApplication::activePopupWidget())
        return;
    std::vector<Section> sections = wantedSections();
    if (std::ranges::equal(sections, m_sections, [](const Section& a, const Section& b) {
            return a.value == b.value && a.title == b.title;
        })) {
        m_sections = std::move(sections);
        return;
    }
    m_sections = std::move(sections);
    const QVariant current = currentIndex().siblingAtColumn(0).data(kIdentityRole);
    const int scrolled = verticalScrollBar()->value();
    clear();
    for (const auto& [index, section] : std::views::enumerate(m_sections)) {
        QTreeWidgetItem* top =
            addRow(invisibleRootItem(), static_cast<int>(index), {}, section.title);
        QFont bold = font();
        bold.setBold(true);
        top->setFont(0, bold);
        top->setFirstColumnSpanned(true);
        top->setToolTip(0, section.entries.back().kind->is("prefab")
                               ? tr("A change here is to every piece of this design")
                               : tr("As it is written in the world's files"));
        fill(top, static_cast<int>(index), section.value, {});
    }
    const QModelIndex again = indexOf(current);
    doItemsLayout();
    if (current.isValid() && again.isValid())
        setCurrentIndex(again);
    verticalScrollBar()->setValue(scrolled);
}

QModelIndex KeyTree::indexOf(const QVariant& identity) const
{
    return model()
        ->match(model()->index(0, 0), kIdentityRole, identity, 1,
                Qt::MatchExactly | Qt::MatchRecursive)
        .value(0);
}

QTreeWidgetItem* KeyTree::addRow(QTreeWidgetItem* parent, int section, const KeyPath& path,
                                 const QString& name)
{
    const QStringList keys = keysOf(path);
    auto* item = new QTreeWidgetItem(parent, {name});
    item->setData(0, kSectionRole, section);
    item->setData(0, kPathRole, keys);
    item->setData(0, kIdentityRole,
                  stringOf(m_sections[section].entries.back().kind->key) + '/' + keys.join('/') +
                      '/' + (parent == invisibleRootItem() ? "" : name));
    return item;
}

void KeyTree::fill(QTreeWidgetItem* parent, int section, const Value& value, const KeyPath& path)
{
    constexpr std::size_t kMostRows = 300;
    constexpr std::size_t kLongestOpened = 3;
    const std::string_view kind = m_sections[section].entries.back().kind->key;
    for (const auto& [index, field] :
         std::views::enumerate(value.items) | std::views::take(kMostRows)) {
        KeyPath inner = path;
        inner.push_back(value.isList() ? std::to_string(index) : field.key);
        QTreeWidgetItem* item =
            addRow(parent, section, inner,
                   value.isList() ? QString::number(index + 1) : stringOf(field.key));
        item->setText(1, shownAs(field));
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        const QString tip = stringOf(m_session.editor()
                                         .guide()
                                         .keyAt(kind, inner)
                                         .value_or(KeyGuide::Key{.tip = field.key})
                                         .tip);
        item->setToolTip(0, Qt::convertFromPlainText(tip, Qt::WhiteSpaceNormal));
        item->setToolTip(1,
                         Qt::convertFromPlainText(item->text(1).left(400), Qt::WhiteSpaceNormal));
        if (field.text.starts_with('#') && QColor::isValidColorName(field.text))
            item->setData(1, Qt::DecorationRole, QColor::fromString(field.text));
        if (!unfolds(field))
            continue;
        item->setForeground(1, theme().faint);
        fill(item, section, field, inner);
    }
    QTreeWidgetItem* adder =
        addRow(parent, section, path, value.isList() ? tr("+ Add one") : tr("+ Add a key"));
    adder->setData(0, kAddsRole, true);
    adder->setForeground(0, theme().cpu);
    adder->setFirstColumnSpanned(true);
    const auto left = m_opened.find(parent->data(0, kIdentityRole).toString());
    const bool usually = path.empty() || (path.size() == 1 && value.isTable() &&
                                          value.items.size() <= kLongestOpened);
    parent->setExpanded(left == m_opened.end() ? usually : left->second);
}

const KeyTree::Section& KeyTree::sectionOf(const QModelIndex& index) const
{
    return m_sections[index.siblingAtColumn(0).data(kSectionRole).toInt()];
}

QStringList KeyTree::namesFor(const std::string& choice) const
{
    const Editor& editor = m_session.editor();
    const World& world = editor.world();
    const Entry& shown = m_sections.front().entries.back();
    const Prefab* own = editor.prefabNamed(
        shown.kind->is("prefab") ? shown.label : m_sections.front().value["prefab"].text);
    QStringList names;
    const auto add = [&](const auto& items, const auto& name) {
        for (const auto& item : items)
            names << stringOf(std::invoke(name, item));
    };
    if (choice == "$clip" && own)
        add(own->clips, &gltf::ClipLength::name);
    else if ((choice == "$node" || choice == "$state") && own)
        add(choice == "$node" ? own->nodes : own->states, std::identity());
    else if (choice == "$vehicle")
        add(world.content->vehicles, &VehicleRules::name);
    else if (choice == "$monster")
        add(world.content->breeds, &BreedRules::name);
    else if (choice == "$item")
        add(world.content->items, &ItemRules::name);
    else if (choice == "$particles")
        add(world.content->particles, &ParticleRules::name);
    else if (choice == "$colour")
        add(editor.catalogue().reader().topValue(editor.catalogue().main(), "palette").items,
            &Value::key);
    else if (!choice.starts_with('$'))
        names << stringOf(choice);
    for (const std::size_t row : editor.catalogue().others()) {
        if (const Catalogue::Row& entry = editor.catalogue().rows()[row];
            choice.starts_with('$') && choice != "$vehicle" && entry.kind->is(choice.substr(1)))
            names << stringOf(entry.name);
    }
    names.removeAll(QString());
    return names;
}

QStringList KeyTree::choicesFor(const QModelIndex& index) const
{
    const Section& section = sectionOf(index);
    const KeyPath path = pathAt(index);
    const Value& value = section.value.at(path);
    if (value.type == Value::Type::Flag)
        return {"true", "false"};
    QStringList choices;
    const std::optional<KeyGuide::Key> key =
        m_session.editor().guide().keyAt(section.entries.back().kind->key, path);
    for (const std::string& choice :
         key&& value.type == Value::Type::Text ? key->choices : std::vector<std::string>())
        choices << namesFor(choice);
    return choices;
}

void KeyTree::set(const Section& section, const KeyPath& path, const Value& value)
{
    m_session.perform(setting(m_session.editor(), section.entries, path, value));
}

void KeyTree::type(const QModelIndex& index, const QString& text)
{
    const Section section = sectionOf(index);
    const KeyPath path = pathAt(index);
    if (text.trimmed().isEmpty())
        return set(section, path, {});
    if (const Result<Value> value = typedAs(section.value.at(path), text))
        set(section, path, *value);
    else
        emit m_session.announced(
            tr("\"%1\" is no value for %2: %3")
                .arg(text, index.siblingAtColumn(0).data().toString(), stringOf(value.error())));
}

void KeyTree::activate(const QModelIndex& index)
{
    if (index.siblingAtColumn(0).data(kAddsRole).toBool())
        offerKeys(index);
    else if (index.column() == 0 && model()->hasChildren(index))
        setExpanded(index, !isExpanded(index));
    else if (!pathAt(index).empty())
        edit(index.siblingAtColumn(1));
}

/// Fills in the names and the places that the guide must leave open.
Value KeyTree::startOf(const Section& section, const KeyPath& path, Value start) const
{
    const Entry& entry = section.entries.back();
    const std::optional<KeyGuide::Key> key =
        m_session.editor().guide().keyAt(entry.kind->key, path);
    if (start == Value::of("") && key && !key->choices.empty())
        return Value::of(namesFor(key->choices.front()).value(0).toStdString());
    const Geometry geometry = m_session.editor().geometryOf(entry);
    if (const auto pivot = geometry.pivot(); pivot && start == Value::numbers({0, 0}) &&
                                             path.back() != "tilt" && path.back() != "levels")
        return geometry.written(glm::round(flat(*pivot)) + Vec2(3, 0));
    if (const auto pivot = geometry.pivot();
        pivot && (path.back() == "level" || path.back() == "floor"))
        return Value::of(std::round(pivot->y * 10) / 10);
    for (auto [index, item] : std::views::enumerate(start.items)) {
        KeyPath inner = path;
        inner.push_back(start.isList() ? std::to_string(index) : item.key);
        Value filled = startOf(section, inner, item);
        filled.key = item.key;
        item = filled;
    }
    return start;
}

void KeyTree::add(const Section& section, KeyPath path, const KeyGuide::Key& key)
{
    if (key.name != "*") {
        path.push_back(key.name);
        const QString identity = stringOf(section.entries.back().kind->key) + '/' +
                                 keysOf(path).join('/') + '/' + stringOf(key.name);
        set(section, path, startOf(section, path, key.start));
        return QTimer::singleShot(0, this, [this, identity] {
            follow();
            const QModelIndex added = indexOf(identity);
            if (added.isValid() && !model()->hasChildren(added)) {
                setCurrentIndex(added);
                edit(added.siblingAtColumn(1));
            }
        });
    }
    auto* ask = makeInputDialog(*this, tr("Add a key"),
                                key.start ? tr("%1. Its name:").arg(stringOf(key.tip))
                                          : tr("The key and its value, as in the file:"));
    connect(ask, &QInputDialog::textValueSelected, this,
            [this, section, path, key](const QString& typed) {
                if (key.start)
                    return add(section, path, {typed.trimmed().toStdString(), key.start});
                const Result<Value> given =
                    attempt([&] { return Value::parseFile(typed.toStdString()); });
                if (!given)
                    emit m_session.announced(stringOf(given.error()));
                for (const Value& field : given.value_or(Value()).items)
                    add(section, path, {field.key, field});
            });
    ask->open();
}

void KeyTree::offerKeys(const QModelIndex& index)
{
    const Section section = sectionOf(index);
    KeyPath path = pathAt(index);
    const Value& holder = section.value.at(path);
    const KeyGuide& guide = m_session.editor().guide();
    const std::string_view kind = section.entries.back().kind->key;
    m_opened[index.parent().data(kIdentityRole).toString()] = true;
    if (holder.isList()) {
        const Value start = guide.keyAt(kind, path).value_or(KeyGuide::Key()).start[0];
        path.push_back(std::to_string(holder.items.size()));
        return set(section, path,
                   start.isTable() ? startOf(section, path, start)
                                   : holder.items.back().withoutComments());
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, const KeyGuide::Key& key) {
        menu->addAction(asMenuText(text), this,
                        [this, section, path, key] { add(section, path, key); });
    };
    for (const KeyGuide::Key& key : guide.keysOf(kind, path)) {
        if (!holder[key.name])
            offer(key.name == "*" ? stringOf(key.tip) + "…" : stringOf(key.name + '\t' + key.tip),
                  key);
    }
    menu->addSeparator();
    offer(tr("Type one…"), {"*"});
    menu->popup(viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

void KeyTree::takeAway(const QModelIndex& index)
{
    if (index.isValid() && !index.siblingAtColumn(0).data(kAddsRole).toBool() &&
        !pathAt(index).empty())
        set(Section(sectionOf(index)), pathAt(index), {});
}

bool KeyTree::event(QEvent* event)
{
    // Delete and End are this list's while it has the keyboard, and not the tools'.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier &&
        (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Delete ||
         static_cast<QKeyEvent*>(event)->key() == Qt::Key_End))
        event->accept();
    return QTreeWidget::event(event);
}

void KeyTree::keyPressEvent(QKeyEvent* event)
{
    const bool onRow = state() != EditingState && currentIndex().isValid();
    if (onRow && event->key() == Qt::Key_Delete)
        takeAway(currentIndex());
    else if (onRow && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        activate(currentIndex().siblingAtColumn(1));
    else
        QTreeWidget::keyPressEvent(event);
}

void KeyTree::contextMenuEvent(QContextMenuEvent* event)
{
    const QPersistentModelIndex index = currentIndex();
    if (!index.isValid() || pathAt(index).empty() ||
        QModelIndex(index).siblingAtColumn(0).data(kAddsRole).toBool())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Take it away\tDel"), this, [this, index] { takeAway(index); });
    menu->popup(event->globalPos());
}

} // namespace sf
