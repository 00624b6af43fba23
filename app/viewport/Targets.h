#pragma once

#include "view/RenderTable.h"
#include "viewport/Graphics.h"

#include <QSize>

namespace sf {

/// What the passes draw into.
struct Targets {
    /// Of a multisampled picture.
    static constexpr int kSamples = 4;
    /// For a pass that is not drawn, whose result other shaders still declare, and for warming.
    static constexpr QSize kSmallest{6, 6};

    ByPass<QSize> sizes{};
    int samples = 1; ///< Of the main pass.

    /// `window` is in pixels. A pass that `usual` draws keeps its target through a trial without
    /// it.
    static Targets of(const Quality& quality, const Quality& usual, QSize window, RenderMode mode);

    bool operator==(const Targets&) const = default;
};

} // namespace sf
