#include "viewport/Scene.h"

#include <QtQuick3D/private/qquick3dmaterial_p.h>
#include <QtQuick3D/private/qquick3dperspectivecamera_p.h>
#include <QtQuick3D/private/qquick3dresourceloader_p.h>
#include <QtQuick3D/private/qquick3dsceneenvironment_p.h>
#include <QtQuick3D/private/qquick3dtexture_p.h>
#include <QtQuick3D/private/qquick3dviewport_p.h>

namespace sf {
namespace {

Mesh triangleWithNoArea(bool textured)
{
    Mesh mesh;
    mesh.addPolygon(std::array<Corner, 3>{});
    if (textured)
        mesh.mapLastVertex({});
    return mesh;
}

/// Quick3D sorts by distance plus the square of this: solid things nearest first, and blended
/// things farthest first. A step outweighs any distance in view, so it sorts by layer.
float depthBiasOf(Layer layer)
{
    constexpr float kStep = 100;
    const int fromFront = layer < Layer::Ambient
                              ? static_cast<int>(layer)
                              : static_cast<int>(Layer::Bloom) - static_cast<int>(layer);
    return kStep * static_cast<float>(fromFront);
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

Scene::Scene(QQuick3DViewport& view, const QStringList& shaderDefines)
    : m_root(*view.scene()),
      m_camera(qobject_cast<QQuick3DPerspectiveCamera*>(view.camera())),
      m_loader(view.findChild<QQuick3DResourceLoader*>()),
      m_shore(view.findChild<QQuick3DTexture*>("shore")),
      m_atlas(view.findChild<QQuick3DTexture*>("atlas")),
      m_environment(view.environment()),
      m_materials(view, shaderDefines),
      m_warmingMesh(triangleWithNoArea(false), m_root),
      m_texturedWarmingMesh(triangleWithNoArea(true), m_root)
{
    QQmlListProperty<QQuick3DObject> extensions = view.extensions();
    // Quick3D runs the extension that was added last first.
    for (const Pass pass : kPasses | std::views::reverse) {
        m_passes[pass] = new RenderPass;
        m_passes[pass]->setParent(&view);
        m_passes[pass]->setJob({.pass = pass}); // Quick3D asks each for its stage only once.
        extensions.append(&extensions, m_passes[pass]);
        m_models[pass] = std::make_unique<ModelPool>(m_root);
        if (pass != Pass::Main)
            m_materials.addResult(pass, *m_passes[pass]);
    }
    pin(*m_loader, m_warmingMesh);
    pin(*m_loader, m_texturedWarmingMesh);
    m_warmingTable.add(Instance::of(Mat4(1)));
    m_warmingTable.finish();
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
    fill(*m_atlas, atlas.image().side, std::as_bytes(std::span(atlas.image().pixels)));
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
        m_meshes[index] = {id, store.entries()[index].origin};
        if (id) {
            m_meshes[index].buffer = std::make_unique<MeshBuffer>(store.takeContents(id), m_root);
            pin(*m_loader, *m_meshes[index].buffer);
        }
    }
}

void Scene::show(const Frame& frame, const Contents& contents, const Targets& targets)
{
    m_origin = frame.renderOrigin();
    aim(frame.eye());
    m_environment->setAntialiasingMode(targets.multisampled ? QQuick3DSceneEnvironment::MSAA
                                                            : QQuick3DSceneEnvironment::NoAA);
    if (contents.lists) {
        const Uniforms uniforms(frame, *contents.lists);
        const VariantSet variants = variantsIn(*contents.lists);
        for (std::size_t index = 0; index < kVariants.size(); ++index) {
            if (variants[index])
                uniforms.writeTo(m_materials[index], m_written[index]);
        }
    }
    m_drawCalls = 0;
    for (const Pass pass : kPasses) {
        // These are read even when they hold nothing, so they must be cleared.
        const bool read = (pass == Pass::Shadow && frame.redrawShadow) ||
                          (pass == Pass::Prepass && draws(frame.quality, pass));
        showPass(pass, contents, targets.sizes[pass],
                 pass == Pass::Main || (contents.lists && read));
    }
}

void Scene::showPass(Pass pass, const Contents& contents, QSize size, bool redraw)
{
    m_items.clear();
    m_trimmedItems.clear();
    IndexSubset subset;
    subset.indices.reserve(m_passes[pass]->job().subset.indices.size());
    for (const Draw& draw : contents.lists ? (*contents.lists)[pass] : std::span<const Draw>()) {
        if (const std::size_t variant = variantOf(draw); !contents.leftOut[variant])
            gather(draw, variant, subset);
    }
    if (contents.warming && specOf(kVariants[*contents.warming].shading).pass == pass)
        gatherWarming(*contents.warming);
    m_drawCalls += static_cast<int>(m_items.size());

    m_models[pass]->assign(m_items);
    const QList<QQuick3DObject*>& models = m_models[pass]->inUse();
    for (const auto& [cut, item] : std::views::zip(subset.cuts, m_trimmedItems))
        cut.model = models[static_cast<qsizetype>(item)];
    m_passes[pass]->setJob({pass, size, redraw || !m_items.empty(),
                            pass == Pass::Main ? QList<QQuick3DObject*>() : models,
                            std::move(subset)});
}

int Scene::nodes() const
{
    int nodes = 1;
    for (const auto& pool : m_models)
        nodes += pool->size();
    return nodes;
}

int Scene::targetsMade() const
{
    int made = 0;
    for (const RenderPass* pass : m_passes)
        made += pass->targetsMade();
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

void Scene::gather(const Draw& draw, std::size_t variant, IndexSubset& subset)
{
    constexpr qsizetype kIndexSize = sizeof(std::uint32_t);
    MeshBuffer* mesh = m_meshes[draw.mesh.index].buffer.get();
    if (!draw.ranges.empty()) {
        m_trimmedItems.push_back(m_items.size());
        subset.cuts.push_back({.first = static_cast<quint32>(subset.indices.size() / kIndexSize),
                               .count = 3U * draw.triangles});
        const QByteArray all = mesh->indexData();
        for (const auto [first, count] : draw.ranges)
            subset.indices.append(
                QByteArrayView(all).sliced(first * kIndexSize, count * kIndexSize));
    }
    const Vec3 position = m_meshes[draw.mesh.index].origin.value_or(m_origin) - m_origin;
    m_items.push_back({mesh, bufferOf(draw.table), &m_materials[variant], depthBiasOf(draw.layer),
                       toQt(position)});
}

void Scene::gatherWarming(std::size_t variant)
{
    const InstanceTable* table = kVariants[variant].instanced ? &m_warmingTable : nullptr;
    m_items.push_back({kVariants[variant].textured ? &m_texturedWarmingMesh : &m_warmingMesh,
                       bufferOf(table), &m_materials[variant]});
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
