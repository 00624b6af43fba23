#pragma once

#include <QTest>

#include <functional>

namespace sf::test {

/// One of these at namespace scope makes a Qt Test class part of its program.
struct Suite {
    template <typename Test>
    static Suite of()
    {
        return {Test::staticMetaObject, [] { return std::make_unique<Test>(); }};
    }

    Suite(const QMetaObject& type, std::function<std::unique_ptr<QObject>()> make);
};

/// False in a quick run, which STEADYFRAME_TESTS=quick asks for. A test may then take fewer rows or
/// rounds.
bool exhaustive();

/// Before a test function's type: a quick run leaves it out.
#ifndef Q_MOC_RUN
#define EXHAUSTIVE
#endif

/// Runs the suite that the first argument names, and gives Qt Test the other arguments.
int runSuite(int count, char** arguments);

} // namespace sf::test

#define QCOMPARE_NEAR(actual, expected, tolerance)                                                 \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                       \
             qPrintable(QString("%1 is not near %2").arg(actual).arg(expected)))
