#include "viewport/WarmUp.h"

namespace sf {

std::optional<std::size_t> WarmUp::next(const DrawLists& lists) const
{
    if (done())
        return std::nullopt;
    const VariantSet wanted = covers(lists) ? m_cold : usedBy(lists) & m_cold;
    return std::countr_zero(wanted.to_ulong());
}

void WarmUp::finish(std::size_t variant, bool drawn)
{
    m_cold.reset(variant);
    m_failed.set(variant, !drawn);
}

VariantSet WarmUp::usedBy(const DrawLists& lists)
{
    VariantSet used;
    for (const std::vector<Draw>* pass : {&lists.colour, &lists.shadow}) {
        for (const Draw& draw : *pass)
            used.set(variantOf(draw));
    }
    return used;
}

} // namespace sf
