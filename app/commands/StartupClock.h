#pragma once

#include <QJsonObject>

#include <chrono>

namespace sf {

/// Notes how long after the process's launch each stage of starting was reached.
class StartupClock {
public:
    StartupClock();

    void mark(const QString& stage);

    /// Milliseconds by stage. They are null where the system does not tell the time of launch.
    const QJsonObject& stages() const { return m_stages; }

private:
    std::optional<std::chrono::steady_clock::time_point> m_launch;
    QJsonObject m_stages;
};

} // namespace sf
