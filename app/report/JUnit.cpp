#include "report/GateReport.h"
#include "report/TrendPage.h"
#include "text/Strings.h"

#include <QXmlStreamWriter>

namespace sf {
namespace {

using CheckStatus = GateReport::Check::Status;

QString xmlText(std::string_view text)
{
    return stringOf(printable(text));
}

void writeTotals(QXmlStreamWriter& xml, std::span<const GateReport::Run> runs)
{
    std::vector<GateReport::Check> checks;
    Seconds took{};
    for (const GateReport::Run& run : runs) {
        checks.append_range(run.checks());
        took += run.took;
    }
    const auto count = [&](CheckStatus status) {
        return QString::number(std::ranges::count(checks, status, &GateReport::Check::status));
    };
    xml.writeAttribute("tests", QString::number(checks.size()));
    xml.writeAttribute("failures", count(CheckStatus::Failed));
    xml.writeAttribute("errors", count(CheckStatus::Error));
    xml.writeAttribute("skipped", count(CheckStatus::Skipped));
    xml.writeAttribute("time", QString::number(took.count(), 'f', 3));
}

void writeCase(QXmlStreamWriter& xml, const std::string& className, const GateReport::Check& check,
               Seconds took)
{
    constexpr std::array kElements{"system-out", "failure", "error", "skipped"};
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlText(className));
    xml.writeAttribute("name", xmlText(check.name));
    xml.writeAttribute("time", QString::number(took.count(), 'f', 3));
    xml.writeStartElement(kElements[std::to_underlying(check.status)]);
    if (check.status != CheckStatus::Passed)
        xml.writeAttribute("message", xmlText(check.message));
    xml.writeCharacters(
        xmlText(check.limit ? formatted("{} ({})", check.message, check.limit->source.text())
                            : check.message));
    xml.writeEndElement();
    xml.writeEndElement();
}

void writeSuite(QXmlStreamWriter& xml, const GateReport& report, const GateReport::Run& run)
{
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlText(run.planned.name));
    writeTotals(xml, {&run, 1});
    xml.writeAttribute("timestamp", xmlText(formatted("{:%FT%T}", report.began)));
    std::map<std::string, std::string> properties = run.facts;
    properties["build"] = report.build;
    xml.writeStartElement("properties");
    for (const auto& [name, value] : properties) {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", xmlText(name));
        xml.writeAttribute("value", xmlText(value));
    }
    xml.writeEndElement();
    // Build servers add up their tests' times, so only the first has the run's.
    Seconds took = run.took;
    for (const GateReport::Check& check : run.checks())
        writeCase(xml, report.name + '.' + run.planned.name, check, std::exchange(took, {}));
    QStringList news;
    for (const std::string& sentence : newsIn(run.trends))
        news << xmlText(sentence);
    if (!news.isEmpty())
        xml.writeTextElement("system-out", news.join('\n'));
    xml.writeEndElement();
}

} // namespace

std::string junitOf(const GateReport& report)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(2);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", xmlText(report.name));
    writeTotals(xml, report.runs);
    for (const GateReport::Run& run : report.runs)
        writeSuite(xml, report, run);
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace sf
