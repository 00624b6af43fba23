#include "author/Library.h"

#include "author/Imports.h"
#include "base/Digest.h"
#include "text/Format.h"

namespace sf {
namespace {

constexpr int kThumbnailSide = 128;

const Prefab* designNamed(const World& world, const QString& name)
{
    const auto found =
        std::ranges::find_if(world.prefabs, [&, wanted = name.toStdString()](const Prefab& prefab) {
            return prefab.designed && prefab.name == wanted;
        });
    return found == world.prefabs.end() ? nullptr : &*found;
}

} // namespace

Library::Library(EditSession& session) : m_session(session)
{
    connect(&session.files(), &WorldReloader::catalogued, this, [this] {
        if (!m_session.files().catalogue())
            m_models.clear();
        list();
    });
}

void Library::rescan()
{
    if (!m_session.files().catalogue() || std::exchange(m_scanning, true))
        return;
    const bool onDisk =
        !m_session.files().latest().address.path.isEmpty() && !m_session.files().latest().packed;
    m_tasks.run(
        [scanned = folder(), onDisk, island = m_island] {
            lowerThreadPriority();
            return std::tuple(scanned, onDisk ? modelsIn(scanned) : QStringList(),
                              island ? island : loadWorld({}).reading.world);
        },
        [this](const std::tuple<QString, QStringList, WorldPtr>& found) {
            m_scanning = false;
            const auto& [scanned, models, island] = found;
            const bool same = m_models == models && m_island;
            m_island = island;
            if (same || scanned != folder())
                return;
            m_models = models;
            list();
        });
}

std::string Library::nameFor(const QString& model) const
{
    const std::string stem = QFileInfo(model).baseName().toStdString();
    std::string name = stem;
    const auto taken = [&] {
        return m_session.editor().prefabNamed(name) ||
               (m_island && designNamed(*m_island, stringOf(name))) ||
               std::ranges::any_of(m_items, [&](const Item& item) {
                   return !item.model.isEmpty() && item.model < model &&
                          item.name.toStdString() == name;
               });
    };
    for (int number = 2; taken(); ++number)
        name = formatted("{}-{}", stem, number);
    return name;
}

std::vector<Library::Item> Library::itemsOfTheWorld() const
{
    const Catalogue& catalogue = *m_session.files().catalogue();
    const WorldPtr& world = catalogue.world();
    const bool builtIn = m_session.files().latest().address.path.isEmpty();
    std::vector<Item> items;
    QStringList unused = m_models;
    std::set<QString> names;
    for (const Prefab& prefab : world->prefabs | std::views::filter(&Prefab::designed)) {
        const QString name = *names.insert(stringOf(prefab.name)).first;
        const bool borrowed = builtIn || prefab.source.file.starts_with(':');
        const QString model = prefab.modelFile.empty() || borrowed
                                  ? QString()
                                  : QDir(folder()).relativeFilePath(
                                        QFileInfo(stringOf(prefab.modelFile)).absoluteFilePath());
        const QString key = borrowed ? "3" + name
                            : model.isEmpty()
                                ? "1" + name
                                : "2" + model + (unused.removeOne(model) ? QString() : '\n' + name);
        items.push_back(
            {key, name, model, world, borrowed,
             Digest::of(prefab.bounds.min, prefab.bounds.max, world->trianglesOf(prefab),
                        prefab.modelFile.empty() && !borrowed ? prefab.digest : 0)});
    }
    for (const QString& model : unused)
        items.push_back({"2" + model, QFileInfo(model).baseName(), model, nullptr, false,
                         Digest::of(m_kits.toml())});
    for (const Prefab& prefab : m_island ? m_island->prefabs : std::span<const Prefab>()) {
        if (prefab.designed && !names.contains(stringOf(prefab.name)))
            items.push_back(
                {"3" + stringOf(prefab.name), stringOf(prefab.name), {}, m_island, true});
    }
    std::ranges::sort(items, {}, &Item::key);
    return items;
}

void Library::list()
{
    const CataloguePtr& catalogue = m_session.files().catalogue();
    m_kits = catalogue && !m_models.isEmpty()
                 ? catalogue->reader().topValue(catalogue->main(), "kit")
                 : Value();
    std::vector<Item> items = catalogue ? itemsOfTheWorld() : std::vector<Item>();
    if (std::ranges::equal(items, m_items, {}, &Item::key, &Item::key)) {
        const bool same = std::ranges::equal(items, m_items, {}, &Item::version, &Item::version);
        m_items = std::move(items);
        if (!same)
            emit dataChanged(index(0), index(rowCount() - 1));
        return;
    }
    beginResetModel();
    m_items = std::move(items);
    std::erase_if(m_looks, [this](const auto& look) {
        return !std::ranges::binary_search(m_items, look.first, {}, &Item::key);
    });
    endResetModel();
}

void Library::want(const Item& item) const
{
    if (!std::ranges::contains(m_wanted, item.key, &Item::key))
        m_wanted.push_back(item);
    if (m_drawing || m_wanted.empty())
        return;
    m_drawing = true;
    auto* self = const_cast<Library*>(this);
    m_tasks.run(
        [next = m_wanted.front(), address = m_session.files().latest().address,
         kits = m_kits ? m_kits.toml() : "{}"] {
            lowerThreadPriority();
            using Loaded = std::expected<WorldPtr, Problem>;
            const Loaded world = next.world
                                     ? Loaded(next.world)
                                     : loadModel(address, next.model, kits).reading.playable();
            if (!world)
                return Look{.version = next.version, .error = stringOf(world.error().message)};
            const auto mesh = std::make_shared<const Mesh>(
                flatMeshOf(**world, *designNamed(**world, next.world ? next.name : "model")));
            const Image image = thumbnailOf(*mesh, kThumbnailSide);
            QImage picture =
                QImage(&image.pixels.front().r, image.side, image.side, QImage::Format_RGBA8888)
                    .copy();
            return Look{next.version, mesh, picture};
        },
        [self](Look look) { self->take(std::move(look)); });
}

void Library::take(Look look)
{
    const QString key = m_wanted.front().key;
    m_wanted.pop_front();
    m_drawing = false;
    m_looks[key] = std::move(look);
    if (const auto item = std::ranges::find(m_items, key, &Item::key); item != m_items.end()) {
        const QModelIndex changed = index(static_cast<int>(item - m_items.begin()));
        emit dataChanged(changed, changed);
    }
    if (!m_wanted.empty())
        want(m_wanted.front());
}

QVariant Library::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Item& item = m_items[index.row()];
    const QString origin = item.borrowed          ? tr("the island")
                           : item.model.isEmpty() ? tr("this world")
                                                  : item.model;
    if (role == Qt::DisplayRole)
        return item.name;
    if (role == kSearchRole)
        return item.name + ' ' + origin;
    if (role != Qt::DecorationRole && role != Qt::ToolTipRole)
        return {};
    const auto known = m_looks.find(item.key);
    if (known == m_looks.end() || known->second.version != item.version)
        want(item);
    const Look look = known == m_looks.end() ? Look() : known->second;
    if (role == Qt::DecorationRole)
        return look.picture;
    QString tip = tr("%1, from %2").arg(item.name, origin) + '\n' + look.error;
    if (look.mesh && !look.mesh->empty()) {
        const Vec3 size = look.mesh->bounds.size();
        tip += tr("%1 × %2 × %3 m, %4 triangles")
                   .arg(size.x, 0, 'g', 3)
                   .arg(size.y, 0, 'g', 3)
                   .arg(size.z, 0, 'g', 3)
                   .arg(formatCount(look.mesh->triangles()));
    }
    return Qt::convertFromPlainText(tip.trimmed(), Qt::WhiteSpaceNormal);
}

Stamp Library::stampOf(int row) const
{
    const Item& item = m_items[row];
    const auto look = m_looks.find(item.key);
    const MeshPtr mesh = look == m_looks.end() ? nullptr : look->second.mesh;
    if (!item.world)
        return {nameFor(item.model), Value::table({{"model", Value::of(item.model.toStdString())}}),
                mesh};
    const Prefab& prefab = *designNamed(*item.world, item.name);
    return {prefab.name, {}, mesh, prefab.dependsOnPieceId()};
}

QString Library::kitOf(int row) const
{
    return m_items[row].model.isEmpty() ? QString() : QFileInfo(m_items[row].model).path();
}

void Library::drop(const QString& file, const Pointer& pointer)
{
    if (const std::optional<std::string> why = m_session.editor().obstacle())
        return m_session.editor().refused(*why);
    m_tasks.run([file, into = folder()] { return std::pair(into, bringModelIn(into, file)); },
                [this, pointer](const auto& brought) {
                    const auto& [into, model] = brought;
                    if (!model)
                        emit m_session.announced(model.error());
                    if (!model || into != folder() || !m_session.active())
                        return;
                    if (!m_models.contains(*model))
                        m_models << *model;
                    list();
                    PlaceTool tool(
                        m_session.editor(),
                        stampOf(static_cast<int>(std::ranges::find(m_items, *model, &Item::model) -
                                                 m_items.begin())));
                    tool.press(pointer);
                    tool.release(pointer);
                });
}

} // namespace sf
