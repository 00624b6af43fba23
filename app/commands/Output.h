#pragma once

#include "perf/Percentiles.h"

#include <QJsonObject>

namespace sf {

/// Prints one object on standard output.
void printJson(const QJsonObject& object);

/// Rounded to a thousandth.
double rounded(double value);

/// {"p50", "p99", "max"}, or null when nothing was measured.
QJsonValue toJson(const std::optional<Percentiles>& spread);

/// A line on standard error that counts up to 100%. It shows only on a terminal.
class Progress {
public:
    explicit Progress(std::string work) : m_work(std::move(work)) {}
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(double share);

private:
    std::string m_work;
    int m_percent = -1;
};

} // namespace sf
