#include "viewport/Targets.h"

#include <bit>

namespace sf {
namespace {

/// Along each side.
constexpr double kSupersampling = 1.5;
/// Every driver can draw into a texture this wide.
constexpr int kLongestSide = 8192;

/// llvmpipe compiles a shader again when a texture's side becomes or stops being a power of two.
QSize withNoPowerOfTwo(QSize size)
{
    const auto side = [](int length) {
        return length + std::has_single_bit(static_cast<unsigned>(length));
    };
    return {side(size.width()), side(size.height())};
}

} // namespace

Targets Targets::of(const Quality& quality, const Quality& usual, QSize window, RenderMode mode)
{
    const QSize picture = (window * quality.scaleFor(window.height())).expandedTo({1, 1});
    Targets targets;
    for (const PassSpec& spec : kPassSpecs) {
        const bool drawn = draws(usual, spec.pass);
        if (spec.format == PassSpec::Format::Depth16) {
            const int side = drawn ? usual.shadowSize : 4;
            targets.sizes[spec.pass] = {side, side};
        } else {
            targets.sizes[spec.pass] =
                withNoPowerOfTwo(drawn ? (picture / spec.shrink).expandedTo(kSmallest) : kSmallest);
        }
    }
    // On llvmpipe, multisampling costs more than drawing a larger picture does, and would need
    // every shader to be compiled twice.
    const bool smooth = quality.has(Feature::AntiAliasing);
    const QSize larger = picture * kSupersampling;
    const bool supersampled = smooth && mode == RenderMode::Underlay &&
                              std::max(larger.width(), larger.height()) <= kLongestSide;
    targets.sizes[Pass::Main] = supersampled ? larger : picture;
    targets.samples = smooth && mode == RenderMode::Offscreen ? kSamples : 1;
    return targets;
}

} // namespace sf
