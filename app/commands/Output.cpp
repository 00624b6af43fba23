#include "commands/Output.h"

#include "platform/Process.h"

#include <QJsonDocument>

#include <cmath>
#include <iostream>

namespace sf {

void printJson(const QJsonObject& object)
{
    std::cout << QJsonDocument(object).toJson().toStdString();
}

double rounded(double value)
{
    return std::round(value * 1000) / 1000;
}

QJsonValue toJson(const std::optional<Percentiles>& spread)
{
    if (!spread)
        return QJsonValue::Null;
    return QJsonObject{{"p50", rounded(spread->p50)},
                       {"p99", rounded(spread->p99)},
                       {"max", rounded(spread->max)}};
}

Progress::~Progress()
{
    if (m_percent >= 0)
        std::cerr << "\r\033[K";
}

void Progress::show(double share)
{
    const auto percent = static_cast<int>(share * 100);
    if (percent == m_percent || !errorsGoToTerminal())
        return;
    m_percent = percent;
    std::cerr << '\r' << m_work << ": " << percent << '%';
}

} // namespace sf
