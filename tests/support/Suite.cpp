#include "support/Suite.h"

#include <QMetaMethod>
#include <QRegularExpression>
#include <iostream>

namespace sf::test {
namespace {

auto& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

constexpr int kSkipped = 77;

QStringList quickTestsOf(const QMetaObject& type)
{
    static const QRegularExpression kNoTest("^(init|cleanup)(TestCase)?$|_data$");
    QStringList names;
    for (int index = type.methodOffset(); index < type.methodCount(); ++index) {
        const QMetaMethod method = type.method(index);
        if (!QString(method.name()).contains(kNoTest) && qstrcmp(method.tag(), "EXHAUSTIVE") != 0)
            names << method.name();
    }
    return names;
}

} // namespace

bool exhaustive()
{
    return qEnvironmentVariable("STEADYFRAME_TESTS") != "quick";
}

Suite::Suite(const QMetaObject& type, std::function<std::unique_ptr<QObject>()> make)
{
    suites()[QString(type.className()).section("::", -1)] = std::move(make);
}

int runSuite(int count, char** arguments)
{
    if (count > 1 && suites().contains(arguments[1])) {
        const std::unique_ptr<QObject> suite = suites()[arguments[1]]();
        QStringList words(arguments + 1, arguments + count);
        if (!exhaustive()) {
            const QStringList quick = quickTestsOf(*suite->metaObject());
            if (quick.isEmpty())
                return kSkipped;
            words << quick;
        }
        return QTest::qExec(suite.get(), words);
    }
    std::cerr << "Name one of these suites:\n";
    for (const auto& [name, make] : suites())
        std::cerr << "  " << name.toStdString() << '\n';
    return 2;
}

} // namespace sf::test
