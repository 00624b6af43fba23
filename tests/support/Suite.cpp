#include "support/Suite.h"

#include <iostream>

namespace sf::test {
namespace {

auto& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

Suite::Suite(const QMetaObject& type, std::function<std::unique_ptr<QObject>()> make)
{
    suites()[QString(type.className()).section("::", -1)] = std::move(make);
}

int runSuite(int count, char** arguments)
{
    if (count > 1 && suites().contains(arguments[1]))
        return QTest::qExec(suites()[arguments[1]]().get(), count - 1, arguments + 1);
    std::cerr << "Name one of these suites:\n";
    for (const auto& [name, make] : suites())
        std::cerr << "  " << name.toStdString() << '\n';
    return 2;
}

} // namespace sf::test
