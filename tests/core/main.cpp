#include "support/Suite.h"

int main(int count, char** arguments)
{
    return sf::test::runSuite(count, arguments);
}
