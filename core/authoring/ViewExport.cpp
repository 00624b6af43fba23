#include "authoring/ViewExport.h"

#include "profiling/Census.h"
#include "room/SoloLink.h"
#include "world/moving/Limbs.h"

namespace sf {
namespace {

std::vector<float> numbersOf(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

gltf::Extras notesOn(const Frame& frame)
{
    const Daylight& day = frame.daylight;
    const bool shadow = frame.quality.has(Feature::Shadow);
    return {{"detail_distance", {frame.quality.detailDistance}},
            {"build_distance", {frame.ranges.build}},
            {"fog_distance", {frame.fogDistance}},
            {"shadow_size", {shadow ? static_cast<float>(frame.quality.shadowSize) : 0}},
            {"shadow_width", {SunShadow::kWidth}},
            {"to_light", numbersOf(day.toLight)},
            {"direct_light", numbersOf(day.direct)},
            {"light_from_sky", numbersOf(day.fromSky)},
            {"light_from_below", numbersOf(day.fromBelow)},
            {"zenith", numbersOf(day.zenith)},
            {"horizon", numbersOf(day.horizon)},
            {"lamps_lit", {day.lamps}}};
}

/// As `resources/shaders/vertex.glsl` places and dyes it.
Corner cornerOfCopy(Corner corner, const Instance& copy)
{
    const Mat4 transform = copy.matrix();
    const int dye = std::to_underlying(finishOf(corner.tag)) - std::to_underlying(Finish::FirstDye);
    corner.position = transformed(transform, corner.position);
    corner.normal = glm::normalize(Vec3(transform * Vec4(corner.normal, 0)));
    corner.colour *= Colour(copy.colour) *
                     (dye < 0 ? Colour(1) : rgb(static_cast<std::uint32_t>(copy.data[dye + 1])));
    return corner;
}

class ViewExporter {
public:
    ViewExporter(Runtime& runtime, const gltf::ImageWriter& images)
        : m_runtime(runtime), m_writer(m_world.atlas.get(), images)
    {
    }

    WorldExport run() &&
    {
        addGroundAndFigures();
        for (const Unit& unit : m_runtime.streamer().units()) {
            if (unit.key.kind == UnitKey::Kind::Pieces)
                addBatch(unit);
            notePlanted(unit);
        }
        for (const auto& [prefab, copies] : m_copies)
            addInstanceBatches(prefab, copies);
        m_world.lampGrid.forEachIn(
            Rect::around(m_frame.focus, m_frame.ranges.build), [&](std::size_t index) {
                const Lamp& lamp = m_world.lamps[index];
                m_writer.addLamp(m_world.pieces[lamp.piece].name + " lamp", lamp.light);
            });
        m_writer.setNotes(notesOn(m_frame));
        m_result.glb = m_writer.finish();
        return std::move(m_result);
    }

private:
    /// Windows glow in the file if they do in the picture.
    std::optional<std::size_t> store(Mesh mesh, const std::string& name)
    {
        constexpr Colour kLitWindow{1, 0.8F, 0.5F};
        for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
            Corner corner = mesh.cornerAt(index);
            if (finishOf(corner.tag) != Finish::Window || m_frame.daylight.lamps < 0.5F)
                continue;
            corner.colour = kLitWindow;
            corner.tag = tagOf(Finish::Lamp);
            mesh.vertices[index] = packed(corner);
        }
        return m_writer.addMesh(mesh, name);
    }

    Mesh take(MeshId id) { return id ? m_runtime.meshes().takeContents(id) : Mesh(); }

    void addGroundAndFigures()
    {
        Mesh figures;
        for (const Draw& draw : m_runtime.lists()[Pass::Main]) {
            if (draw.layer == Layer::Terrain)
                m_writer.addLevel("Ground", store(take(draw.mesh), "Ground"), Detail::Near, {});
            if (draw.layer != Layer::Figures)
                continue;
            const Mesh part = take(draw.mesh);
            for (const Instance& copy : draw.table->rows()) {
                const auto first = static_cast<std::uint32_t>(figures.vertices.size());
                for (std::size_t vertex = 0; vertex < part.vertices.size(); ++vertex)
                    figures.addVertex(cornerOfCopy(part.cornerAt(vertex), copy));
                for (const std::uint32_t index : part.indices)
                    figures.indices.push_back(first + index);
            }
        }
        m_writer.addLevel("Figures", store(figures, "Figures"), Detail::Near, {{"casts", {1}}});
    }

    void addBatch(const Unit& unit)
    {
        const Batch& batch = m_runtime.streamer().batchOf(unit.key);
        std::vector<float> boxes;
        for (const std::size_t index : batch.pieces) {
            const Piece& piece = m_world.pieces[index];
            boxes.append_range(numbersOf(piece.bounds.min));
            boxes.append_range(numbersOf(piece.bounds.max));
            if (const Prefab& prefab = m_world.prefabs[piece.prefab];
                prefab.instanced || prefab.armature) {
                m_copies[piece.prefab].push_back({piece.placement});
                m_casters.insert(piece.prefab);
            }
        }
        m_result.pieces += batch.pieces.size();
        for (const Detail detail : kDetails) {
            const bool casts = detail == Detail::Near || batch.priority == Priority::Structure;
            m_writer.addLevel("Batch", store(take(unit.meshes[detail]), "Batch"), detail,
                              {{"batch", {static_cast<float>(unit.key.batch())}},
                               {"boxes", boxes},
                               {"casts", {casts ? 1.0F : 0}}});
        }
    }

    void notePlanted(const Unit& unit)
    {
        for (const ScatterInstance& item : unit.scattered) {
            if (item.rank >= m_frame.quality.vegetation)
                continue;
            const Instance& row = item.instance;
            m_copies[item.prefab].push_back(
                {{row.position(), std::atan2(row.rows[0].z, row.rows[0].x), row.rows[1].y},
                 Colour(row.colour),
                 row.data.x * m_frame.ranges.cover});
            if (item.castsShadow)
                m_casters.insert(item.prefab);
            ++m_result.scattered;
        }
    }

    void addInstanceBatches(std::size_t index, std::span<const gltf::Copy> copies)
    {
        const Prefab& prefab = m_world.prefabs[index];
        for (const Detail detail : kDetails) {
            // What stands still of a prefab with limbs is in its batch.
            Mesh mesh = prefab.armature ? limbsAtRestOf(m_world, prefab) : Mesh();
            if (prefab.instanced || !prefab.armature)
                prefab.addTo(mesh, detail, {}, m_world.seed);
            const bool casts = detail == Detail::Near && m_casters.contains(index);
            m_writer.addLevel(
                prefab.name, store(mesh, prefab.name), detail,
                {{"prefab", {static_cast<float>(index)}}, {"casts", {casts ? 1.0F : 0}}}, copies);
        }
    }

    Runtime& m_runtime;
    const World& m_world = m_runtime.world();
    const Frame& m_frame = m_runtime.frame();
    gltf::Writer m_writer;
    std::map<std::size_t, std::vector<gltf::Copy>> m_copies; ///< By prefab.
    std::set<std::size_t> m_casters;
    WorldExport m_result;
};

} // namespace

WorldExport exportView(const WorldPtr& world, RuntimeOptions options,
                       const gltf::ImageWriter& images)
{
    SoloLink link(world);
    InlineRunner runner;
    options.without |= setOf({Feature::Culling});
    Runtime runtime(world, link, runner, options);
    runtime.simulate({});
    buildAll(runtime, Camera().aspect);
    return ViewExporter(runtime, images).run();
}

} // namespace sf
