#include "platform/StopSignals.h"

#include <QCoreApplication>

#include <csignal>
#include <sys/signalfd.h>
#include <unistd.h>

namespace sf {
namespace {

int watchStopSignals()
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, nullptr);
    return signalfd(-1, &stops, SFD_CLOEXEC);
}

} // namespace

StopSignals::StopSignals() : QSocketNotifier(watchStopSignals(), Read)
{
    connect(this, &QSocketNotifier::activated, this, [this] {
        setEnabled(false);
        QCoreApplication::quit();
    });
}

StopSignals::~StopSignals()
{
    setEnabled(false);
    close(static_cast<int>(socket()));
}

} // namespace sf
