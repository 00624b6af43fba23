#pragma once

#include "view/Frame.h"
#include "viewport/Buffers.h"
#include "viewport/ModelPool.h"
#include "viewport/Variant.h"
#include "world/ShoreField.h"

#include <unordered_map>

class QQuick3DPerspectiveCamera;
class QQuick3DResourceLoader;
class QQuick3DTexture;
class QQuick3DViewport;

namespace sf {

class ShadowPass;

/// Makes a View3D show what core's draw lists say. It decides nothing. Call it only while no frame
/// is in flight.
class Scene {
public:
    /// What to draw.
    struct Contents {
        const DrawLists* lists = nullptr;   ///< Null for none of the world.
        std::optional<std::size_t> warming; ///< A variant to draw as well, with no pixels.
        VariantSet leftOut;
    };

    /// `view` is a WorldView, and must outlive the scene.
    explicit Scene(QQuick3DViewport& view);

    void setShore(const ShoreField& field);
    void setAtlas(const Atlas& atlas);

    /// Takes over the store's new meshes, and frees those it has dropped.
    void mirror(MeshStore& store);

    void show(const Frame& frame, const Contents& contents);

    /// The draw calls that the last `show` asked for.
    int drawCalls() const { return m_drawCalls; }

    /// Pooled models, in use or not, and the camera.
    int nodes() const { return m_colourModels.size() + m_shadowModels.size() + 1; }

    /// The side of the shadow map that a quality needs.
    static int shadowSizeAt(const Quality& quality);

    const ShadowPass& shadowPass() const { return *m_shadowPass; }

private:
    struct Mirrored {
        MeshId id;
        std::unique_ptr<MeshBuffer> buffer;
    };

    void aim(const Camera& camera);
    void light(const Frame& frame, VariantSet variants);
    void gather(const std::vector<Draw>& draws, VariantSet leftOut);
    void gatherWarming(std::optional<std::size_t> variant, bool shadowPass);
    InstanceBuffer* bufferOf(const InstanceTable* table);

    QQuick3DObject& m_root;
    QQuick3DPerspectiveCamera* m_camera;
    QQuick3DResourceLoader* m_loader;
    QQuick3DTexture* m_shore;
    QQuick3DTexture* m_atlas;
    ShadowPass* m_shadowPass;
    std::array<QQuick3DMaterial*, kVariants.size()> m_materials{};

    std::vector<Mirrored> m_meshes; ///< By `MeshId::index`.
    std::optional<std::uint32_t> m_meshRevision;
    std::unordered_map<const InstanceTable*, std::unique_ptr<InstanceBuffer>> m_tables;
    MeshBuffer m_warmingMesh;
    MeshBuffer m_texturedWarmingMesh;
    InstanceTable m_warmingTable;

    ModelPool m_colourModels;
    ModelPool m_shadowModels;
    std::vector<ModelPool::Item> m_items;
    int m_drawCalls = 0;
};

} // namespace sf
