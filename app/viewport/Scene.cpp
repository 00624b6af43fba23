#include "viewport/Scene.h"

#include <QtQuick3D/private/qquick3dmaterial_p.h>
#include <QtQuick3D/private/qquick3dperspectivecamera_p.h>
#include <QtQuick3D/private/qquick3dresourceloader_p.h>
#include <QtQuick3D/private/qquick3dtexture_p.h>
#include <QtQuick3D/private/qquick3dviewport_p.h>

namespace sf {
namespace {

Mesh triangleWithNoArea(bool textured, bool skinned = false)
{
    Mesh mesh;
    mesh.addPolygon(std::array<Corner, 3>{});
    if (textured)
        mesh.mapLastVertex({});
    mesh.influences.resize(skinned ? 3 : 0);
    return mesh;
}

void pin(QQuick3DResourceLoader& loader, QQuick3DGeometry& geometry)
{
    // The loader lets go of a geometry when it is deleted.
    QQmlListProperty<QQuick3DGeometry> pinned = loader.geometries();
    pinned.append(&pinned, &geometry);
}

/// Fills a texture with a square RGBA8 image.
void fill(QQuick3DTexture& texture, int side, std::span<const std::byte> pixels)
{
    if (!texture.textureData())
        texture.setTextureData(new QQuick3DTextureData(&texture));
    QQuick3DTextureData& data = *texture.textureData();
    data.setFormat(QQuick3DTextureData::RGBA8);
    data.setSize({side, side});
    data.setTextureData(QByteArrayView(pixels).toByteArray());
}

} // namespace

Scene::Scene(QQuick3DViewport& view, const Graphics& graphics)
    : m_root(*view.scene()),
      m_finishesPicture(graphics.waitsForThePicture()),
      m_passTimer(graphics.timesPasses ? std::make_shared<PassTimer>() : nullptr),
      m_camera(qobject_cast<QQuick3DPerspectiveCamera*>(view.camera())),
      m_loader(view.findChild<QQuick3DResourceLoader*>()),
      m_shore(view.findChild<QQuick3DTexture*>("shore")),
      m_atlas(view.findChild<QQuick3DTexture*>("atlas")),
      m_joints(view.findChild<QQuick3DTexture*>("joints")),
      m_materials(view, graphics.defines),
      m_warmingMesh(triangleWithNoArea(false), m_root),
      m_texturedWarmingMesh(triangleWithNoArea(true), m_root),
      m_skinnedWarmingMesh(triangleWithNoArea(true, true), m_root)
{
    // Quick3D runs the extension that was added last first.
    if (graphics.mode == RenderMode::Offscreen)
        m_warmingStages.push_back(makeStage(view, Pass::Main, Targets::kSamples));
    for (const Pass pass : kPasses)
        m_warmingStages.push_back(makeStage(view, pass, 1));
    for (const Pass pass : kPasses | std::views::reverse) {
        m_stages[pass] = makeStage(view, pass, 1);
        if (pass != Pass::Main)
            m_materials.addResult(pass, *m_stages[pass].pass);
    }
    for (MeshBuffer* mesh : {&m_warmingMesh, &m_texturedWarmingMesh, &m_skinnedWarmingMesh})
        pin(*m_loader, *mesh);
    setJoints({});
    m_warmingTable.add(Instance::of(Mat4(1)));
    m_warmingTable.finish();
}

Scene::Stage Scene::makeStage(QQuick3DViewport& view, Pass pass, int samples)
{
    Stage stage{new RenderPass, std::make_unique<ModelPool>(m_root)};
    stage.pass->setParent(&view);
    stage.pass->setJob({.pass = pass, .samples = samples});
    QQmlListProperty<QQuick3DObject> extensions = view.extensions();
    extensions.append(&extensions, stage.pass);
    return stage;
}

void Scene::setShore(const ShoreField& field)
{
    // A world with no sea still warms the sea's shader, which needs something to sample.
    constexpr std::array<ShoreField::Sample, 16> kNoSea{};
    const bool sea = !field.samples().empty();
    fill(*m_shore, sea ? ShoreField::kSide : 4, std::as_bytes(sea ? field.samples() : kNoSea));
}

void Scene::setAtlas(const Atlas& atlas)
{
    // Quick3D keeps the old mipmaps when the same object is given new pixels.
    if (QQuick3DTextureData* old = m_atlas->textureData()) {
        m_atlas->setTextureData(new QQuick3DTextureData(m_atlas));
        old->deleteLater();
    }
    fill(*m_atlas, atlas.image().side, std::as_bytes(std::span(atlas.image().pixels)));
}

void Scene::setJoints(std::span<const Vec4> rows)
{
    // Neither side is ever a power of two, for which llvmpipe would compile the shaders again.
    constexpr int kWidth = 3 * 340;
    if (!m_joints->textureData())
        m_joints->setTextureData(new QQuick3DTextureData(m_joints));
    QQuick3DTextureData& data = *m_joints->textureData();
    const int height = 3 * static_cast<int>(std::bit_ceil(rows.size() / kWidth / 3 + 1));
    // It shrinks only when it is far too large, since each new size is a new texture.
    if (height > data.size().height() || 4 * height < data.size().height())
        data.setSize({kWidth, height});
    QByteArray texels = QByteArrayView(std::as_bytes(rows)).toByteArray();
    texels.resize(qsizetype{sizeof(Vec4)} * kWidth * data.size().height(), 0);
    data.setFormat(QQuick3DTextureData::RGBA32F);
    data.setTextureData(texels);
}

void Scene::mirror(MeshStore& store)
{
    // A loader that is synced before one of its geometries skips it, and never asks for another
    // sync by itself.
    m_loader->update();
    if (std::exchange(m_meshRevision, store.revision()) == store.revision())
        return;
    m_meshes.resize(store.entries().size());
    for (std::size_t index = 0; index < m_meshes.size(); ++index) {
        const MeshId id = store.entries()[index].id;
        if (id == m_meshes[index].id)
            continue;
        const MeshStore::Entry& entry = store.entries()[index];
        m_meshes[index] = {id, entry.origin, entry.bounds.centre()};
        if (id) {
            const ZoneScope zone(Zone::Mesh, [&](ZoneSubject& text) {
                text << entry.triangles << " triangles at " << flat(entry.bounds.centre());
            });
            m_meshes[index].buffer = std::make_unique<MeshBuffer>(store.takeContents(id), m_root);
            pin(*m_loader, *m_meshes[index].buffer);
        }
    }
}

void Scene::show(const Frame& frame, const Contents& contents, const Targets& targets)
{
    m_origin = frame.renderOrigin();
    aim(frame.eye());

    if (contents.lists) {
        const ZoneScope zone(Zone::Uniforms);
        if (std::exchange(m_jointsRevision, contents.lists->jointsRevision) !=
            contents.lists->jointsRevision)
            setJoints(contents.lists->joints);
        const Uniforms uniforms(frame, *contents.lists);
        const VariantSet variants = variantsIn(*contents.lists);
        for (std::size_t index = 0; index < kVariants.size(); ++index) {
            if (variants[index])
                uniforms.writeTo(m_materials[index], m_written[index]);
        }
    }
    for (const Pass pass : kPasses) {
        std::optional<ZoneScope<>> zone;
        if (contents.lists && !(*contents.lists)[pass].empty())
            zone.emplace(Zone::Models, specOf(pass).name);
        RenderPass::Job job = jobFor(pass, frame, targets);
        sort(contents.lists ? (*contents.lists)[pass] : std::span<const Draw>(), contents,
             frame.eye().position);
        m_items.clear();
        for (const Ordered& next : m_ordered)
            gather(*next.draw, job);
        // These are read even when they hold nothing, so they must be cleared.
        const bool read = (pass == Pass::Shadow && frame.redrawShadow) ||
                          (pass == Pass::Prepass && draws(frame.quality, pass));
        job.redraw = pass == Pass::Main || (contents.lists && read) || !m_items.empty();
        submit(m_stages[pass], std::move(job));
    }
    for (Stage& stage : m_warmingStages)
        warm(stage, contents.warming);
}

RenderPass::Job Scene::jobFor(Pass pass, const Frame& frame, const Targets& targets) const
{
    RenderPass::Job job{pass, targets.sizes[pass]};
    job.timer = m_passTimer;
    job.indices.reserve(m_stages[pass].pass->job().indices.size());
    if (pass == Pass::Main) {
        job.samples = targets.samples;
        // It lies under the sea, where the sky is left out. Blending keeps its alpha.
        const Colour horizon = glm::clamp(frame.daylight.horizon, 0.0F, 1.0F);
        job.background = QColor::fromRgbF(horizon.r, horizon.g, horizon.b);
        job.finish = m_finishesPicture;
    }
    return job;
}

/// By layer. In each, solid things come nearest first, and blended things farthest first.
void Scene::sort(std::span<const Draw> draws, const Contents& contents, Vec3 eye)
{
    m_ordered.clear();
    for (const Draw& draw : draws) {
        if (contents.leftOut[variantOf(draw)])
            continue;
        const Mirrored& mesh = m_meshes[draw.mesh.index];
        const Vec3 middle = mesh.origin ? mesh.middle : eye;
        const float away = glm::distance(middle, eye);
        m_ordered.push_back({{draw.layer, draw.layer < Layer::Ambient ? away : -away}, &draw});
    }
    std::ranges::stable_sort(m_ordered, {}, &Ordered::rank);
}

void Scene::warm(Stage& stage, const VariantSet& variants)
{
    const RenderPass::Job& last = stage.pass->job();
    if (variants.none() && !last.redraw)
        return;
    m_items.clear();
    stage.warming.clear();
    for (std::size_t index = 0; index < kVariants.size(); ++index) {
        const auto [shading, instanced, textured, skinned] = kVariants[index];
        if (!variants[index] || specOf(shading).pass != last.pass)
            continue;
        stage.warming.push_back(index);
        const std::array meshes{&m_warmingMesh, &m_texturedWarmingMesh, &m_skinnedWarmingMesh};
        m_items.push_back({.mesh = meshes[int{textured} + int{skinned}],
                           .instances = bufferOf(instanced ? &m_warmingTable : nullptr),
                           .material = &m_materials[index],
                           .sharesMesh = true});
    }
    const bool any = !m_items.empty();
    submit(stage, {last.pass, any ? Targets::kSmallest : QSize(), last.samples, any});
}

void Scene::submit(Stage& stage, RenderPass::Job job)
{
    stage.models->assign(m_items);
    job.items.resize(m_items.size());
    for (const auto& [item, model] : std::views::zip(job.items, stage.models->inUse()))
        item.model = model;
    stage.pass->setJob(std::move(job));
}

VariantSet Scene::unbuilt() const
{
    VariantSet variants;
    for (const Stage& stage : m_warmingStages) {
        for (const auto& [item, variant] : std::views::enumerate(stage.warming)) {
            if (stage.pass->result()->unbuilt >> item & 1)
                variants.set(variant);
        }
    }
    return variants;
}

std::int64_t Scene::triangles() const
{
    std::int64_t triangles = 0;
    for (const Stage& stage : m_stages)
        triangles += stage.pass->result()->triangles;
    return triangles;
}

int Scene::nodes() const
{
    int nodes = 1;
    for (const Stage& stage : m_stages)
        nodes += stage.models->size();
    for (const Stage& stage : m_warmingStages)
        nodes += stage.models->size();
    return nodes;
}

int Scene::targetsMade() const
{
    int made = 0;
    for (const Stage& stage : m_stages)
        made += stage.pass->result()->targetsMade;
    return made;
}

void Scene::aim(const Camera& camera)
{
    m_camera->setPosition(toQt(camera.position - m_origin));
    m_camera->setRotation(
        QQuaternion::fromEulerAngles(-glm::degrees(camera.pitch), glm::degrees(camera.heading), 0));
    m_camera->setFieldOfView(glm::degrees(camera.verticalFov));
    m_camera->setClipNear(camera.nearPlane);
    m_camera->setClipFar(camera.farPlane);
}

void Scene::gather(const Draw& draw, RenderPass::Job& job)
{
    constexpr qsizetype kIndexSize = sizeof(std::uint32_t);
    const Mirrored& mesh = m_meshes[draw.mesh.index];
    RenderPass::Item& item = job.items.emplace_back();
    if (!draw.ranges.empty()) {
        item.trimmedTo = {static_cast<std::uint32_t>(job.indices.size() / kIndexSize),
                          3U * draw.triangles};
        const QByteArray all = mesh.buffer->indexData();
        for (const auto [first, count] : draw.ranges)
            job.indices.append(QByteArrayView(all).sliced(first * kIndexSize, count * kIndexSize));
    }
    m_items.push_back({mesh.buffer.get(), bufferOf(draw.table), &m_materials[variantOf(draw)],
                       toQt(mesh.origin.value_or(m_origin) - m_origin)});
}

InstanceBuffer* Scene::bufferOf(const InstanceTable* table)
{
    if (!table)
        return nullptr;
    std::unique_ptr<InstanceBuffer>& buffer = m_tables[table];
    if (!buffer)
        buffer = std::make_unique<InstanceBuffer>(m_root);
    buffer->follow(*table);
    return buffer.get();
}

} // namespace sf
