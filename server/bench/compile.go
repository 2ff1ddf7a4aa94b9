package main

var compileFigures []figure
