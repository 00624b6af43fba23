#pragma once

#include "widgets/Map.h"

namespace sf {

/// The lamps round the player: numbered where they hold a slot, ringed where they just missed.
class LightsMap : public Map {
    Q_OBJECT

public:
    explicit LightsMap(const Runtime& runtime);

    /// Its lamps must be the world's.
    void setStatus(LightPool::Status status);

protected:
    void paintWorld(QPainter& painter) override;
    void paintLabels(QPainter& painter) override;

private:
    LightPool::Status m_status;
};

} // namespace sf
