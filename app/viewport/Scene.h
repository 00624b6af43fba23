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

class QQuick3DTexture;
class QQuick3DViewport;

namespace sf {

/// Makes a View3D show what core's draw lists say. It decides nothing. What it is told takes effect
/// at the next sync, so it may be told while the frame before is being drawn.
class Scene {
public:
    /// What to draw.
    struct Contents {
        const DrawLists* lists = nullptr; ///< Null for none of the world.
        VariantSet warming;               ///< To be drawn as well, with no pixels.
        VariantSet leftOut;
    };

    /// `view` is a WorldView, and must outlive the scene.
    Scene(QQuick3DViewport& view, const Graphics& graphics);

    void setShore(const ShoreField& field);
    void setAtlas(const Atlas& atlas);

    /// Takes over the store's new meshes, and frees those it has dropped.
    void mirror(MeshStore& store);

    void show(const Frame& frame, const Contents& contents, const Targets& targets);

    /// Null unless the graphics time passes.
    const std::shared_ptr<PassTimer>& passTimer() const { return m_passTimer; }
    const RenderPass& mainPass() const { return *m_stages[Pass::Main].pass; }
    /// Of the variants that the last frame warmed, those that did not build.
    VariantSet unbuilt() const;
    /// What the last frame gave the driver, without what it warmed.
    std::int64_t triangles() const;

    /// Pooled models, in use or not, and the camera.
    int nodes() const;

    /// Times that a pass has made its target.
    int targetsMade() const;

private:
    struct Mirrored {
        MeshId id;
        std::optional<Vec3> origin;
        Vec3 middle{};
        std::unique_ptr<MeshBuffer> buffer;
    };

    /// A pass with its models.
    struct Stage {
        RenderPass* pass = nullptr;
        std::unique_ptr<ModelPool> models;
        std::vector<std::size_t> warming; ///< The variants of its items, if it is for warming.
    };

    struct Ordered {
        std::pair<Layer, float> rank;
        const Draw* draw = nullptr;
    };

    Stage makeStage(QQuick3DViewport& view, Pass pass, int samples);
    void aim(const Camera& camera);
    void setJoints(std::span<const Vec4> rows);
    RenderPass::Job jobFor(Pass pass, const Frame& frame, const Targets& targets) const;
    void sort(std::span<const Draw> draws, const Contents& contents, Vec3 eye);
    void gather(const Draw& draw, RenderPass::Job& job);
    void warm(Stage& stage, const VariantSet& variants);
    void submit(Stage& stage, RenderPass::Job job);
    InstanceBuffer* bufferOf(const InstanceTable* table);

    QQuick3DObject& m_root;
    bool m_finishesPicture;
    std::shared_ptr<PassTimer> m_passTimer;
    QQuick3DPerspectiveCamera* m_camera;
    QQuick3DResourceLoader* m_loader;
    QQuick3DTexture* m_shore;
    QQuick3DTexture* m_atlas;
    QQuick3DTexture* m_joints;
    std::uint32_t m_jointsRevision = 0;

    Materials m_materials;
    std::array<Uniforms, kVariants.size()> m_written; ///< What each material holds.

    std::vector<Mirrored> m_meshes; ///< By `MeshId::index`.
    std::optional<std::uint32_t> m_meshRevision;
    std::unordered_map<const InstanceTable*, std::unique_ptr<InstanceBuffer>> m_tables;
    MeshBuffer m_warmingMesh;
    MeshBuffer m_texturedWarmingMesh;
    MeshBuffer m_skinnedWarmingMesh;
    InstanceTable m_warmingTable;

    ByPass<Stage> m_stages;
    /// One for each kind of target that a pass can have. They are tiny, and nothing reads them.
    std::vector<Stage> m_warmingStages;
    std::vector<Ordered> m_ordered;
    std::vector<ModelPool::Item> m_items;

    Vec3 m_origin{}; ///< Of the frame being shown.
};

} // namespace sf
