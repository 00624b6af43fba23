#pragma once

#include "view/RenderTable.h"

#include <QSize>

namespace sf {

/// What the passes draw into. Qt's pipelines each belong to one of these.
struct Targets {
    ByPass<QSize> sizes{};
    bool multisampled = false;

    static Targets of(const Quality& quality, QSize picture)
    {
        // A pass that is never drawn keeps a tiny target, for warming the shaders that read it.
        constexpr QSize kSmallest{4, 4};
        Targets targets{.multisampled = quality.has(Feature::AntiAliasing)};
        for (const PassSpec& spec : kPassSpecs) {
            const bool shadowMap = spec.format == PassSpec::Format::Depth16;
            const QSize size =
                shadowMap ? QSize(quality.shadowSize, quality.shadowSize) : picture / spec.shrink;
            targets.sizes[spec.pass] =
                draws(quality, spec.pass) ? size.expandedTo(kSmallest) : kSmallest;
        }
        targets.sizes[Pass::Main] = picture;
        return targets;
    }

    bool operator==(const Targets&) const = default;
};

} // namespace sf
