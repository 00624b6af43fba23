#pragma once

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace sf::test {

struct Finished {
    int status = -1; ///< -1 if it crashed or did not finish.
    QByteArray output;
    QString errors;

    QJsonObject json() const { return QJsonDocument::fromJson(output).object(); }
};

inline const QMap<QString, QString> kNoDisplay{{"DISPLAY", ""}, {"QT_QPA_PLATFORM", ""}};

/// Runs a program to its end. An empty value in `environment` removes the variable.
inline Finished run(const QString& program, const QStringList& arguments,
                    const QMap<QString, QString>& environment = {})
{
    constexpr int kPatienceMs = 600'000;
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : environment.asKeyValueRange()) {
        if (value.isEmpty())
            variables.remove(name);
        else
            variables.insert(name, value);
    }
    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(program, arguments);
    const bool ended =
        process.waitForFinished(kPatienceMs) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace sf::test
