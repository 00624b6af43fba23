#include "platform/VirtualDisplay.h"
#include "base/Format.h"

#include <QFile>
#include <QStandardPaths>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sf {

bool hasDisplay()
{
    return !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
}

// QProcess needs the application object, which needs the display.
std::expected<std::unique_ptr<VirtualDisplay>, QString> VirtualDisplay::start(QSize size)
{
    const QByteArray program = QFile::encodeName(QStandardPaths::findExecutable("Xvfb"));
    if (program.isEmpty()) {
        return std::unexpected("there is no display, and no Xvfb to make a virtual one. On Debian: "
                               "sudo apt-get install xvfb libgl1-mesa-dri");
    }
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0)
        return std::unexpected("cannot start Xvfb: " + qt_error_string());
    const std::string screen = formatted("{}x{}x24", size.width(), size.height());
    const std::string numberPipe = std::to_string(ends[1]);

    const pid_t server = fork();
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execl(program.constData(), "Xvfb", "-displayfd", numberPipe.c_str(), "-screen", "0",
              screen.c_str(), "-dpi", "96", "-nolisten", "tcp", "-noreset", nullptr);
        _exit(1);
    }
    close(ends[1]);
    auto display = server > 0 ? std::make_unique<VirtualDisplay>(server) : nullptr;

    // Xvfb writes the number that it chose once it is ready.
    QFile reader;
    const bool opened = reader.open(ends[0], QIODevice::ReadOnly, QFile::AutoCloseHandle);
    const QByteArray number = opened ? reader.readLine().trimmed() : QByteArray();
    if (number.isEmpty())
        return std::unexpected("there is no display, and Xvfb did not start. Run it to see why");
    qputenv("DISPLAY", ':' + number);
    qputenv("QT_QPA_PLATFORM", "xcb");
    return display;
}

VirtualDisplay::~VirtualDisplay()
{
    kill(m_server, SIGTERM);
    waitpid(m_server, nullptr, 0);
}

} // namespace sf
