#pragma once

#include "viewport/Buffers.h"
#include "viewport/Materials.h"
#include "viewport/ModelPool.h"
#include "viewport/RenderPass.h"
#include "viewport/Targets.h"
#include "viewport/Uniforms.h"
#include "world/ShoreField.h"

class QQuick3DPerspectiveCamera;
class QQuick3DResourceLoader;
class QQuick3DSceneEnvironment;
class QQuick3DTexture;
class QQuick3DViewport;

namespace sf {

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
    Scene(QQuick3DViewport& view, const QStringList& shaderDefines);

    void setShore(const ShoreField& field);
    void setAtlas(const Atlas& atlas);

    /// Takes over the store's new meshes, and frees those it has dropped.
    void mirror(MeshStore& store);

    void show(const Frame& frame, const Contents& contents, const Targets& targets);

    /// The draw calls that the last `show` asked for.
    int drawCalls() const { return m_drawCalls; }

    /// Pooled models, in use or not, and the camera.
    int nodes() const;

    /// Times that a pass other than the main one has made its target.
    int targetsMade() const;

private:
    struct Mirrored {
        MeshId id;
        std::optional<Vec3> origin;
        std::unique_ptr<MeshBuffer> buffer;
    };

    void aim(const Camera& camera);
    void showPass(Pass pass, const Contents& contents, QSize size, bool redraw);
    void gather(const Draw& draw, std::size_t variant, IndexSubset& subset);
    void gatherWarming(std::size_t variant);

    InstanceBuffer* bufferOf(const InstanceTable* table);

    QQuick3DObject& m_root;
    QQuick3DPerspectiveCamera* m_camera;
    QQuick3DResourceLoader* m_loader;
    QQuick3DTexture* m_shore;
    QQuick3DTexture* m_atlas;
    QQuick3DSceneEnvironment* m_environment;
    ByPass<RenderPass*> m_passes{};
    Materials m_materials;
    std::array<Uniforms, kVariants.size()> m_written; ///< What each material holds.

    std::vector<Mirrored> m_meshes; ///< By `MeshId::index`.
    std::optional<std::uint32_t> m_meshRevision;
    std::unordered_map<const InstanceTable*, std::unique_ptr<InstanceBuffer>> m_tables;
    MeshBuffer m_warmingMesh;
    MeshBuffer m_texturedWarmingMesh;
    InstanceTable m_warmingTable;

    ByPass<std::unique_ptr<ModelPool>> m_models;
    std::vector<ModelPool::Item> m_items;
    std::vector<std::size_t> m_trimmedItems;
    Vec3 m_origin{}; ///< Of the frame being shown.
    int m_drawCalls = 0;
};

} // namespace sf
