#pragma once

#include "base/Random.h"
#include "files/WorldFile.h"
#include "net/Address.h"

#include <QProcess>

namespace sf {

/// `steadyframe bots` in a process of its own, which ends with this object or this program.
class BotProcess : public QProcess {
public:
    /// `worldPath` is empty for the island.
    BotProcess(int count, const Address& address, const WorldAddress& world, Vec2 at, Seed seed);
    ~BotProcess() override;

    int count() const { return m_count; }

private:
    int m_count;
};

} // namespace sf
