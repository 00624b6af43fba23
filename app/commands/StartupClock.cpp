#include "commands/StartupClock.h"
#include "platform/Process.h"

namespace sf {

StartupClock::StartupClock() : m_launch(launchTime()) {}

void StartupClock::mark(const QString& stage)
{
    const auto elapsed = [](std::chrono::steady_clock::time_point launch) {
        const auto time = std::chrono::steady_clock::now() - launch;
        return QJsonValue(qint64{std::chrono::round<std::chrono::milliseconds>(time).count()});
    };
    m_stages[stage] = m_launch.transform(elapsed).value_or(QJsonValue());
}

} // namespace sf
