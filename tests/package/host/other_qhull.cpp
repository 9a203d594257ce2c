// A program that links the Qhull that is not reentrant, whose functions have the names of the one that is.
#include <iostream>
#include <sinew/sinew.hpp>

int main() try { sinew::hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}); } catch (const sinew::Error& error) {
    std::cout << error.what() << '\n';
}
