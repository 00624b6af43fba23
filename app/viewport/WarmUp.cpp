#include "viewport/WarmUp.h"

namespace sf {

void WarmUp::fitTo(const World& world)
{
    for (std::size_t index = 0; index < kVariants.size(); ++index) {
        if (!m_needed[index] && (world.atlas || !kVariants[index].textured)) {
            m_needed.set(index);
            m_warmed.clear();
            m_cold.set(index, !m_skipped);
        }
    }
}

std::optional<std::size_t> WarmUp::next(const DrawLists& lists) const
{
    if (done())
        return std::nullopt;
    const VariantSet wanted = covers(lists) ? m_cold | m_halfWarm : variantsIn(lists) & m_cold;
    std::size_t first = 0;
    while (!wanted[first])
        ++first;
    return first;
}

void WarmUp::finish(std::size_t variant, bool drawn, bool alone)
{
    m_halfWarm.set(variant, drawn && alone);
    m_cold.reset(variant);
    m_unproven.set(variant, !drawn);
    m_failed.set(variant, !drawn);
}

void WarmUp::aimAt(const Targets& targets)
{
    if (targets == m_targets)
        return;
    if (done() && !std::ranges::contains(m_warmed, m_targets))
        m_warmed.push_back(m_targets);
    m_targets = targets;
    const bool warm = m_skipped || std::ranges::contains(m_warmed, targets);
    m_cold = warm ? VariantSet() : m_needed & ~m_failed;
}

void WarmUp::skip()
{
    m_skipped = true;
    m_cold = m_unproven = {};
}

} // namespace sf
