#pragma once

#include "viewport/Targets.h"
#include "viewport/Variants.h"

namespace sf {

/// Has every variant drawn once, one in each frame, before the world needs it.
class WarmUp {
public:
    /// The textured variants are left alone until a world has textures.
    void fitTo(const World& world);

    /// The variant to warm next, if any is cold. Those that `lists` use come first.
    std::optional<std::size_t> next(const DrawLists& lists) const;

    /// Whether `lists` can be drawn without building anything.
    bool covers(const DrawLists& lists) const { return (variantsIn(lists) & m_cold).none(); }

    /// A variant that the renderer did not draw has failed to build, and is not tried again.
    /// One that was drawn `alone` is drawn once more with the world: Quick3D leaves the depth test
    /// out of a frame that has nothing solid, and that makes another pipeline.
    void finish(std::size_t variant, bool drawn, bool alone);

    /// A pipeline belongs to one kind of target, so new targets need them all again.
    void aimAt(const Targets& targets);

    /// Leaves every variant to be built when it is first needed.
    void skip();

    bool done() const { return (m_cold | m_halfWarm).none(); }
    VariantSet failed() const { return m_failed; }

    /// Those not yet seen to draw. The world must do without them, so that a missing draw call
    /// can only be that of the variant being warmed.
    VariantSet unproven() const { return m_unproven; }

private:
    VariantSet m_needed;
    VariantSet m_cold;
    VariantSet m_halfWarm;
    VariantSet m_unproven = ~VariantSet();
    VariantSet m_failed;
    bool m_skipped = false;
    Targets m_targets;
    std::vector<Targets> m_warmed; ///< Qt keeps their pipelines.
};

} // namespace sf
