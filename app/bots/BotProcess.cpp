#include "bots/BotProcess.h"

#include "platform/Process.h"
#include <QCoreApplication>

namespace sf {

BotProcess::BotProcess(int count, const Address& address, const WorldAddress& world, Vec2 at,
                       Seed seed)
    : m_count(count)
{
    QStringList arguments{"bots", QString::number(count), "--join=" + address.url.toString(),
                          QString("--at=%1,%2").arg(at.x).arg(at.y),
                          QString("--seed=%1").arg(seed)};
    arguments << "--world=" + world.file();
    if (world.outsideAllowed)
        arguments << "--allow-outside";
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(kPasswordVariable, address.password);
    setProcessEnvironment(environment);
    setStandardOutputFile(nullDevice());
    tieToThisProcess(*this);
    start(QCoreApplication::applicationDirPath() + "/steadyframe", arguments);
}

BotProcess::~BotProcess()
{
    disconnect();
    kill();
    waitForFinished();
}

} // namespace sf
