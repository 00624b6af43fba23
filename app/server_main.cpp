#include "daemon/ServerProgram.h"

int main(int count, char** arguments)
{
    return sf::runServerProgram(count, arguments);
}
