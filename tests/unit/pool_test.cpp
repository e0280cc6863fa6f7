#include "core/posting/pool.h"
#include "tests/runner/suite.h"

#include <QScopeGuard>

#include <pthread.h>

#include <future>
#include <set>
#include <thread>

namespace counterfoil::test {

class PoolTest : public QObject {
    Q_OBJECT

private slots:
    void doesAllTheWorkWhenNoFurtherThreadCanBeMade() {
        std::vector<std::thread::id> workers;
        std::promise<void> go;
        {
            posting::Pool pool(4);
            // No system has room for a stack of this size.
            pthread_attr_t usual;
            pthread_attr_t impossible;
            pthread_getattr_default_np(&usual);
            pthread_attr_init(&impossible);
            pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
            pthread_setattr_default_np(&impossible);
            const auto undo = qScopeGuard([&] {
                pthread_setattr_default_np(&usual);
                go.set_value();
            });
            pool.start([gate = go.get_future().share()] { gate.wait(); });
            for (int count = 0; count < 3; ++count) {
                pool.start([&] { workers.push_back(std::this_thread::get_id()); });
            }
        }
        QCOMPARE(workers.size(), 3);
        QCOMPARE(std::set(workers.begin(), workers.end()).size(), 1);
    }
};

COUNTERFOIL_SUITE(PoolTest)

} // namespace counterfoil::test

#include "pool_test.moc"
