#include "commands/BenchProcess.h"

#include "report/RecordingFiles.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

namespace sf {

BenchProcess::BenchProcess(const QString& program, QStringList arguments)
    // A bare name is a file here before it is a command.
    : m_program(QFileInfo(program).isFile() ? QFileInfo(program).absoluteFilePath() : program),
      m_arguments(std::move(arguments))
{
}

Outcome<Recording> BenchProcess::run(double seconds, const QString& capture) const
{
    // Beyond the route's own length, for starting from cold and for a crowd to gather.
    constexpr std::chrono::seconds kPatience{300};
    const auto failure = [&](const QString& why) {
        return badUsage(QString("%1 bench: %2").arg(m_program, why));
    };
    QFile::remove(capture);
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(m_program, QStringList{"bench", "--capture", capture, "--seconds",
                                         QString::number(seconds)} +
                                 m_arguments);
    const auto limit = std::chrono::ceil<std::chrono::milliseconds>(kPatience + Seconds(seconds));
    if (!process.waitForFinished(static_cast<int>(limit.count())))
        return failure(process.errorString());
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        return failure(
            (process.exitStatus() == QProcess::NormalExit ? "it failed. " : "it crashed. ") +
            QString::fromUtf8(process.readAllStandardError().trimmed()));
    Result<Recording> recording = loadRecording(capture);
    if (!recording)
        return failure("it wrote no usable capture");
    // The file is about to be moved or replaced.
    if (recording->details)
        recording->details = DetailLog::copyOf(*recording->details);
    return std::move(*recording);
}

Outcome<> BenchProcess::warmUp() const
{
    constexpr double kSeconds = 0.2;
    const QTemporaryDir folder;
    return run(kSeconds, folder.filePath("run.sqlite")).transform([](const Recording&) {});
}

} // namespace sf
