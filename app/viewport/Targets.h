#pragma once

#include "view/Pass.h"

#include <QSize>

namespace sf {

/// What the passes draw into. Qt's pipelines each belong to one of these.
struct Targets {
    ByPass<QSize> sizes{};
    bool multisampled = false;

    static Targets of(const Quality& quality, QSize picture)
    {
        // A pass that is never drawn keeps a token, so that the shaders that read it can warm.
        constexpr QSize kToken{4, 4};
        Targets targets{.multisampled = quality.has(Feature::AntiAliasing)};
        for (const Pass pass : kPasses) {
            const bool blurred = pass == Pass::BloomAcross || pass == Pass::BloomDown;
            const QSize reduced = (picture / (blurred ? 4 : 2)).expandedTo(kToken);
            const QSize shadow(quality.shadowSize, quality.shadowSize);
            targets.sizes[pass] =
                !draws(quality, pass) ? kToken : (pass == Pass::Shadow ? shadow : reduced);
        }
        targets.sizes[Pass::Main] = picture;
        return targets;
    }

    bool operator==(const Targets&) const = default;
};

} // namespace sf
