#include "viewport/Scene.h"

#include "viewport/ShadowPass.h"
#include "viewport/Uniforms.h"

#include <QtQuick3D/private/qquick3dmaterial_p.h>
#include <QtQuick3D/private/qquick3dperspectivecamera_p.h>
#include <QtQuick3D/private/qquick3dresourceloader_p.h>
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
    const int fromFront = layer < Layer::Sea
                              ? static_cast<int>(layer)
                              : static_cast<int>(Layer::Halos) - static_cast<int>(layer);
    return kStep * static_cast<float>(fromFront);
}

void pin(QQuick3DResourceLoader& loader, QQuick3DGeometry& geometry)
{
    // The loader lets go of a geometry when it is deleted.
    QQmlListProperty<QQuick3DGeometry> pinned = loader.geometries();
    pinned.append(&pinned, &geometry);
}

/// With a square of four bytes a pixel.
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

Scene::Scene(QQuick3DViewport& view)
    : m_root(*view.scene()),
      m_camera(qobject_cast<QQuick3DPerspectiveCamera*>(view.camera())),
      m_loader(view.findChild<QQuick3DResourceLoader*>()),
      m_shore(view.findChild<QQuick3DTexture*>("shore")),
      m_atlas(view.findChild<QQuick3DTexture*>("atlas")),
      m_shadowPass(view.findChild<ShadowPass*>()),
      m_warmingMesh(triangleWithNoArea(false), m_root),
      m_texturedWarmingMesh(triangleWithNoArea(true), m_root),
      m_colourModels(m_root),
      m_shadowModels(m_root)
{
    for (std::size_t index = 0; index < kVariants.size(); ++index) {
        m_materials[index] = view.findChild<QQuick3DMaterial*>(kVariants[index].name);
        assert(m_materials[index]);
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
        m_meshes[index] = {id};
        if (id) {
            m_meshes[index].buffer = std::make_unique<MeshBuffer>(store.takeContents(id), m_root);
            pin(*m_loader, *m_meshes[index].buffer);
        }
    }
}

void Scene::show(const Frame& frame, const Contents& contents)
{
    aim(frame.eye());
    if (contents.lists)
        light(frame, variantsIn(*contents.lists));

    m_items.clear();
    if (contents.lists)
        gather(contents.lists->colour, contents.leftOut);
    gatherWarming(contents.warming, false);
    m_colourModels.assign(m_items);
    m_drawCalls = static_cast<int>(m_items.size());

    m_items.clear();
    if (contents.lists)
        gather(contents.lists->shadow, contents.leftOut);
    gatherWarming(contents.warming, true);
    m_shadowModels.assign(m_items);
    m_drawCalls += static_cast<int>(m_items.size());
    m_shadowPass->setJob({.size = shadowSizeAt(frame.quality),
                          .redraw = !m_items.empty() || (contents.lists && frame.redrawShadow),
                          .casters = m_shadowModels.inUse()});
}

int Scene::shadowSizeAt(const Quality& quality)
{
    // The rungs without shadows keep a token map, so that the shaders that use one can warm.
    constexpr int kTokenSize = 4;
    return quality.pixelLighting ? quality.shadowSize : kTokenSize;
}

void Scene::aim(const Camera& camera)
{
    m_camera->setPosition({camera.position.x, camera.position.y, camera.position.z});
    m_camera->setRotation(
        QQuaternion::fromEulerAngles(-glm::degrees(camera.pitch), glm::degrees(camera.heading), 0));
    m_camera->setFieldOfView(glm::degrees(camera.verticalFov));
    m_camera->setClipNear(camera.nearPlane);
    m_camera->setClipFar(camera.farPlane);
}

void Scene::light(const Frame& frame, VariantSet variants)
{
    const Uniforms uniforms(frame);
    for (std::size_t index = 0; index < kVariants.size(); ++index) {
        if (variants[index])
            uniforms.writeTo(*m_materials[index]);
    }
}

void Scene::gather(const std::vector<Draw>& draws, VariantSet leftOut)
{
    for (const Draw& draw : draws) {
        const std::size_t variant = variantOf(draw);
        if (!leftOut[variant]) {
            m_items.push_back({m_meshes[draw.mesh.index].buffer.get(), bufferOf(draw.table),
                               m_materials[variant], depthBiasOf(draw.layer)});
        }
    }
}

void Scene::gatherWarming(std::optional<std::size_t> variant, bool shadowPass)
{
    if (!variant || (kVariants[*variant].shading == Shading::Depth) != shadowPass)
        return;
    const InstanceTable* table = kVariants[*variant].instanced ? &m_warmingTable : nullptr;
    m_items.push_back({kVariants[*variant].textured ? &m_texturedWarmingMesh : &m_warmingMesh,
                       bufferOf(table), m_materials[*variant]});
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
