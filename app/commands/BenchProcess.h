#pragma once

#include "commands/Options.h"

#include <QStringList>

namespace sf {

/// Has a program play `bench` in a process of its own, so that no run inherits another's state.
class BenchProcess {
public:
    BenchProcess(const QString& program, QStringList arguments);

    /// Replaces `capture`, and reads it back.
    Outcome<Recording> run(double seconds, const QString& capture) const;

    /// A short run that is thrown away fills the caches of files and shaders.
    Outcome<> warmUp() const;

private:
    QString m_program;
    QStringList m_arguments;
};

} // namespace sf
