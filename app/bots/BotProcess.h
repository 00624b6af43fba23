#pragma once

#include "files/WorldFile.h"
#include "net/Address.h"
#include "platform/Process.h"

#include <QCoreApplication>
#include <QProcess>

namespace sf {

/// `steadyframe bots` in a process of its own, which ends with this object or this program.
class BotProcess : public QProcess {
public:
    /// The bots stay in the square round `at`.
    BotProcess(int count, const Address& address, const WorldAddress& world, Vec2 at, Seed seed)
        : m_count(count)
    {
        QStringList arguments{"bots", QString::number(count), "--join=" + address.url.toString(),
                              QString("--at=%1,%2").arg(at.x).arg(at.y),
                              QString("--seed=%1").arg(seed)};
        // They stay while the host edits.
        arguments << "--world=" + world.file() << "--any-world";
        if (world.outsideAllowed)
            arguments << "--allow-outside";
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(kPasswordVariable, address.password);
        setProcessEnvironment(environment);
        setStandardOutputFile(nullDevice());
        tieToThisProcess(*this);
        start(QCoreApplication::applicationDirPath() + "/steadyframe", arguments);
    }

    ~BotProcess() override
    {
        disconnect();
        // Given the time, the bots have their accounts deleted.
        terminate();
        if (!waitForFinished(kLongestGoodbyeMs)) {
            kill();
            waitForFinished();
        }
    }

    int count() const { return m_count; }

private:
    static constexpr int kLongestGoodbyeMs = 500;

    int m_count;
};

} // namespace sf
