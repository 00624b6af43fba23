#include "world/reading/PrefabLibrary.h"

namespace sf::reading {
namespace {

// An instanced prefab costs up to three draw calls, where merging it would cost memory.
constexpr int kFewestInstanced = 3;
constexpr std::size_t kMostInstanced = 16;

/// The model's own origin, unless that is not under it.
Vec3 originOf(const Model& model)
{
    Rect under;
    for (const auto* vertices : {&model.meshes.near.vertices, &model.translucent}) {
        for (const ModelVertex& vertex : *vertices)
            under.include(flat(vertex.position));
    }
    return model.triangles == 0 || under.distanceTo({}) == 0 ? Vec3(0) : lifted(under.centre(), 0);
}

} // namespace

PrefabLibrary::PrefabLibrary(const WorldFiles& files, World& world)
    : m_files(files), m_world(world), m_own(files, [this] { return islandPrefabs(); })
{
    for (const std::string& name : m_own.names())
        files.attempt([&] { indexOf(*m_own.find(name)); });
}

PrefabReader* PrefabLibrary::islandPrefabs()
{
    AssetLoader& loader = m_files.loader();
    if (loader.island().empty() || m_files.extendsIsland())
        return nullptr;
    if (!m_island)
        m_island.emplace(m_islandFiles.emplace(loader.island(), loader));
    return &*m_island;
}

std::size_t PrefabLibrary::indexOf(const Prefab& design)
{
    const auto [found, isNew] = m_indices.try_emplace(&design, m_world.prefabs.size());
    if (!isNew)
        return found->second;
    Prefab prefab = design;
    prefab.compile();
    std::vector<Prefab> limbs = std::exchange(prefab.limbDesigns, {});
    for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
        prefab.armature->limbs[limb].prefab = found->second + 1 + limb;
        limbs[limb].limbOf = found->second;
        limbs[limb].designed = false;
        limbs[limb].landmark = prefab.landmark;
    }
    m_world.prefabs.push_back(std::move(prefab));
    m_world.prefabs.append_range(limbs | std::views::as_rvalue);
    return found->second;
}

void PrefabLibrary::lendTo(BreedRules& breed, const TomlTable& table)
{
    breed.prefab = indexOf(m_own.named(table, "prefab", table.text("prefab")));
    Prefab& prefab = m_world.prefabs[*breed.prefab];
    if (table.has("parts") || table.has("scale"))
        table.refuse("prefab", "a monster with a 'prefab' has no 'parts' or 'scale' of its own");
    prefab.instanced = prefab.instanced || prefab.triangles.near > 0;
    const Vec3 size = prefab.bounds.size();
    breed.radius = (size.x + size.z) / 5;
    breed.height = prefab.bounds.max.y;
}

void PrefabLibrary::findParticles()
{
    const std::vector<ParticleRules>& kinds = m_world.content->particles;
    for (Prefab& prefab : m_world.prefabs) {
        for (Emitter& emitter : prefab.emitters) {
            const std::optional<std::size_t> found = numberNamed<std::size_t>(kinds, emitter.kind);
            emitter.particles = found.value_or(0);
            if (!found)
                m_files.loader().note(
                    {emitter.source, formatted("'kind' is \"{}\"; it must be one of {}",
                                               emitter.kind, listed(kinds, &ParticleRules::name))});
        }
    }
}

/// A person of the island's may wear what only the island has, and goes without it elsewhere.
void PrefabLibrary::findWear()
{
    for (Prefab& prefab : m_world.prefabs | std::views::filter([](const Prefab& it) {
                              return it.walker.has_value();
                          })) {
        for (const auto& [slot, name, number] :
             std::views::zip(kWearSlots, prefab.walker->wearing, prefab.walker->outfit)) {
            const std::vector<WearRules>& all = (*m_world.content)[slot];
            number = numberNamed<std::uint8_t>(all, name);
            if (!number && !name.empty() && std::ranges::contains(m_own.names(), prefab.name))
                m_files.loader().note(
                    {prefab.source, formatted("its 'look' names \"{}\"; it must be one of {}", name,
                                              listed(all, &WearRules::name))});
        }
    }
}

void PrefabLibrary::findIcons()
{
    for (Flag& flag : m_world.story.flags) {
        m_files.attempt([&] {
            if (const Prefab* design = flag.iconName.empty() ? nullptr : m_own.find(flag.iconName))
                flag.icon = indexOf(*design);
            else if (!flag.iconName.empty())
                m_files.loader().note(
                    {flag.source, formatted("'icon' is \"{}\", and there is no prefab of that name",
                                            flag.iconName)});
        });
    }
}

std::vector<std::size_t> PrefabLibrary::namedIn(const TomlTable& table)
{
    std::vector<std::size_t> indices;
    for (const std::string& name : table.texts("prefab"))
        indices.push_back(indexOf(m_own.named(table, "prefab", name)));
    return indices;
}

std::size_t PrefabLibrary::forObject(const TomlTable& table, const gltf::Imported::Object& object)
{
    const bool solid = table.flag("solid", true);
    const auto [found, isNew] =
        m_objects.try_emplace({object.model, solid}, m_world.prefabs.size());
    if (isNew) {
        const std::string file = FilePath(table.text("model")).stem();
        Prefab& prefab = m_world.prefabs.emplace_back(file + "/" + object.name, table.source());
        prefab.addModel(object.model, Placement{-originOf(*object.model)}.matrix(), solid);
        prefab.compile();
    }
    return found->second;
}

void PrefabLibrary::finish()
{
    findIcons();
    findParticles();
    findWear();
    packTextures();
    chooseInstanced();
    m_files.attempt([&] { refuseWhatCannotBeHeld(); });
    for (Prefab& prefab : m_world.prefabs)
        prefab.seal(m_world.atlas);
}

void PrefabLibrary::packTextures()
{
    std::vector<TexturePtr> textures;
    std::set<Seed> distinct;
    for (const Prefab& prefab : m_world.prefabs) {
        for (const Part& part : prefab.parts | std::views::filter(&Part::imported)) {
            for (const TexturePtr& texture : part.model->textures) {
                if (distinct.insert(texture->digest).second)
                    textures.push_back(texture);
            }
        }
        if (textures.size() > Atlas::kMostTextures)
            throw FatalParseError(prefab.source, "a world may have {} textures",
                                  Atlas::kMostTextures);
    }
    // Skins and panes are drawn only by the shaders that read the atlas.

    if (!textures.empty() || m_world.hasPanes() || m_world.hasSkins())
        m_world.atlas = std::make_shared<Atlas>(textures);
}

void PrefabLibrary::chooseInstanced()
{
    std::vector<std::int64_t> copies(m_world.prefabs.size());
    for (const Piece& piece : m_world.pieces)
        ++copies[piece.prefab];
    std::vector<std::pair<std::int64_t, Prefab*>> savings;
    for (auto [prefab, count] : std::views::zip(m_world.prefabs, copies)) {
        // Copies of parts differ in colour, and a landmark is drawn farther than any table.
        const bool alike = std::ranges::all_of(prefab.parts, &Part::imported);
        if (alike && !prefab.landmark && count >= kFewestInstanced && prefab.triangles.near > 0)
            savings.emplace_back((count - 1) * prefab.triangles.near, &prefab);
    }
    std::ranges::sort(savings, std::greater());
    for (const auto& [saved, prefab] : savings | std::views::take(kMostInstanced))
        prefab->instanced = true;
}

void PrefabLibrary::refuseWhatCannotBeHeld() const
{
    // About what streaming holds at once. It holds landmarks from much farther away.
    constexpr float kSquare = 512;
    constexpr std::size_t kMostBytes = std::size_t{512} << 20;
    std::map<std::optional<std::uint64_t>, std::size_t> bytes;
    for (const Piece& piece : m_world.pieces) {
        const Prefab& prefab = m_world.prefabs[piece.prefab];
        const auto square =
            prefab.landmark ? std::nullopt : std::optional(packed(cellOf(piece.anchor(), kSquare)));
        bytes[square] += prefab.instanced ? 0 : prefab.bytes;
        if (bytes[square] > kMostBytes)
            throw ParseError(
                {piece.source,
                 formatted("too much here: the pieces in a {} m square may take {} MiB, as may "
                           "all landmarks, and each \"{}\" takes {} KiB",
                           kSquare, kMostBytes >> 20, prefab.name, prefab.bytes >> 10)});
    }
}

} // namespace sf::reading
