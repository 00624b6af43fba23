#pragma once

#include "view/Frame.h"
#include "viewport/LabelLayer.h"

namespace sf {

/// The figures that leap from a blow. They are set from pictures of single digits, so a new number
/// paints and uploads nothing.
class DamageNumbers {
public:
    void addTo(std::vector<LabelLayer::Label>& labels, const Frame& frame, QSizeF viewport,
               qreal textScale, qreal pixelsPerPoint);

private:
    const QImage& digitOf(CombatEffect::Kind kind, char digit);

    std::array<std::array<QImage, 11>, 3> m_digits; ///< By the kind of blow. The last is a minus.
    qreal m_textScale = 1;
    qreal m_pixelsPerPoint = 0;
};

} // namespace sf
