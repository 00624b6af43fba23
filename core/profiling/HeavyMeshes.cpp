#include "profiling/HeavyMeshes.h"

namespace sf {
namespace {

constexpr std::size_t kMostHeavyMeshes = 15;

} // namespace

std::vector<HeavyMesh> heaviestMeshes(const Runtime& runtime)
{
    std::vector<Draw> draws = runtime.lists()[Pass::Main];
    std::ranges::stable_sort(draws, std::greater(), &Draw::allTriangles);
    const std::vector<Draw>& casters = runtime.lists()[Pass::Shadow];
    std::vector<HeavyMesh> heaviest;
    for (const Draw& draw : draws | std::views::take(kMostHeavyMeshes)) {
        // A figure casts with its simpler parts.
        const bool casts = draw.layer == Layer::Figures
                               ? !casters.empty()
                               : std::ranges::contains(casters, draw.mesh, &Draw::mesh);
        heaviest.push_back({DrawRecord::of(draw).name(&runtime.streamer().batchIndex()),
                            draw.triangles, draw.copies(), casts});
    }
    return heaviest;
}

} // namespace sf
