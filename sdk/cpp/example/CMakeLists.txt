cmake_minimum_required(VERSION 3.16)
project(SightlineExample LANGUAGES CXX)

find_package(Sightline REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE Sightline::sightline)
