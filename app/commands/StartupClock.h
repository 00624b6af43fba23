#pragma once

#include "platform/Process.h"

#include <QJsonObject>

namespace sf {

/// Notes how long after the process's launch each stage of starting was reached.
class StartupClock {
public:
    void mark(const QString& stage)
    {
        const auto elapsed = [](std::chrono::steady_clock::time_point launch) {
            const auto time = std::chrono::steady_clock::now() - launch;
            return QJsonValue(qint64{std::chrono::round<std::chrono::milliseconds>(time).count()});
        };
        m_stages[stage] = m_launch.transform(elapsed).value_or(QJsonValue());
    }

    /// Milliseconds by stage. They are null where the system does not tell the time of launch.
    const QJsonObject& stages() const { return m_stages; }

private:
    std::optional<std::chrono::steady_clock::time_point> m_launch = launchTime();
    QJsonObject m_stages;
};

} // namespace sf
