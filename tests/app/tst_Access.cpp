#include "app/Frames.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "widgets/Table.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>
#include <QTreeView>

namespace sf::test {

/// What the window owes to someone with no mouse, with a screen reader, or new to its figures.
class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_window.emplace(island(), RuntimeOptions{}, probeGraphics().value(), Settings{},
                         QSize(1366, 700));
        m_window->show();
        QVERIFY(settle(m_window->game()));
    }

    void cleanupTestCase() { m_window.reset(); }

    void everyActionIsInAMenuWithAShortcutOfItsOwn()
    {
        QSet<QKeySequence> taken;
        QSet<const QAction*> inMenus;
        for (const QMenu* menu : m_window->findChildren<QMenu*>()) {
            for (const QAction* action : menu->actions()) {
                if (action->isSeparator() || action->menu())
                    continue;
                QVERIFY2(!action->shortcut().isEmpty() && !taken.contains(action->shortcut()) &&
                             m_window->actions().contains(action),
                         qPrintable(action->text()));
                taken << action->shortcut();
                inMenus << action;
            }
        }
        QCOMPARE_GT(taken.size(), 40);
        for (const QAction* action : m_window->findChild<QToolBar*>()->actions())
            QVERIFY2(action->text().isEmpty() || inMenus.contains(action),
                     qPrintable(action->text()));
    }

    void everyPanelTakesTheKeyboardAndNamesItsControls()
    {
        for (QDockWidget* dock : docks()) {
            int controls = 0;
            for (QWidget* widget : dock->widget()->findChildren<QWidget*>()) {
                if ((widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() ||
                    widget->window() != dock->window())
                    continue;
                ++controls;
                const QString name =
                    widget->accessibleName() + (qobject_cast<QAbstractButton*>(widget)
                                                    ? widget->property("text").toString()
                                                    : "");
                QVERIFY2(name.size() > 1,
                         qPrintable(dock->objectName() + ": " + widget->metaObject()->className()));
            }
            QVERIFY2(controls > 0, qPrintable(dock->objectName()));
        }
    }

    void everyFigureInATableIsDefined()
    {
        m_window->findChild<QToolButton*>("Experiments")->click();
        m_window->findChild<QToolButton*>("Experiments")->click();
        for (QDockWidget* dock : docks())
            static_cast<Dock*>(dock)->enter();
        m_window->findChild<QAction*>("reset")->trigger();
        static const QRegularExpression figure("^\\d");
        int figures = 0;
        for (const QAbstractItemView* view : m_window->findChildren<QAbstractItemView*>()) {
            if (!qobject_cast<const Table*>(view) && !qobject_cast<const QTreeView*>(view))
                continue;
            const QAbstractItemModel& model = *view->model();
            for (int cell = 0; cell < model.rowCount() * model.columnCount(); ++cell) {
                const QModelIndex index =
                    model.index(cell / model.columnCount(), cell % model.columnCount());
                if (!index.data().toString().contains(figure))
                    continue;
                ++figures;
                QVERIFY2(!index.data(Qt::ToolTipRole).toString().isEmpty(),
                         qPrintable(view->objectName() + ": " + index.data().toString()));
            }
        }
        QCOMPARE_GT(figures, 100);
    }

    EXHAUSTIVE void everyPanelFloatsAndDocksTwentyTimes()
    {
        QTest::failOnWarning();
        FrameLoop& game = m_window->game();
        const Viewport* viewport = &game.viewport();
        for (QDockWidget* dock : docks()) {
            dock->show();
            dock->raise();
            const Qt::DockWidgetArea area = m_window->dockWidgetArea(dock);
            for (int turn = 0; turn < 40; ++turn) {
                dock->setFloating(turn % 2 == 0);
                QVERIFY(playFrames(game, 1));
            }
            QVERIFY(!dock->isFloating());
            QCOMPARE(m_window->dockWidgetArea(dock), area);
        }
        QVERIFY(settle(game));
        QVERIFY(viewport->isExposed());
        QCOMPARE(game.report().drawCalls, game.runtime().history().newest().drawCalls);
    }

private:
    QList<QDockWidget*> docks() const { return m_window->findChildren<QDockWidget*>(); }

    std::optional<MainWindow> m_window;
};

const Suite kAccessSuite = Suite::of<AccessTest>();

} // namespace sf::test

#include "tst_Access.moc"
