#pragma once

#include "viewport/Graphics.h"
#include "viewport/Variants.h"

namespace sf {

/// Decides when each variant is first drawn, which is when Qt and the driver compile it. With their
/// caches cold that takes many frames' time, so play waits for all of them. Otherwise it waits only
/// for those of the first view, and the rest follow one by one.
class WarmUp {
public:
    explicit WarmUp(const Graphics& graphics);
    /// Qt writes its caches when the viewport closes, so only now are they noted as full.
    ~WarmUp();

    /// The variants for textures, skins and panes are left alone until a world has some.
    void fitTo(const World& world);
    /// Leaves every variant to be built when it is first needed.
    void skip();

    /// The variants to warm in a frame that shows `lists`, or that is loading them.
    VariantSet next(const DrawLists& lists, bool playing) const;
    /// A variant that did not build is not tried again.
    void finish(const VariantSet& warmed, const VariantSet& unbuilt);

    bool holdsPlay() const { return !m_cached && !done(); }
    bool done() const { return m_cold.none(); }
    /// From 0 to 1.
    double progress() const { return 1 - static_cast<double>(m_cold.count()) / m_needed.count(); }
    VariantSet failed() const { return m_failed; }

private:
    QString stamp() const;

    QByteArray m_identity; ///< Of the driver and the shaders.
    VariantSet m_needed;
    VariantSet m_cold;
    VariantSet m_failed;
    bool m_cached = false;
    bool m_skipped = false;
};

} // namespace sf
