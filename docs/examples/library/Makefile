# A Toy library, called from C and from Python. From a checkout: make TOYC=../../../build/bin/toyc
TOYC ?= toyc
PYTHON ?= python3

all: run-c run-python

libmodel.so: model.toy
	$(TOYC) build model.toy -opt --shared -o $@ --header model.h

main: main.c libmodel.so
	$(CC) main.c -L. -lmodel -Wl,-rpath,'$$ORIGIN' -o $@

run-c: main
	./main

run-python: libmodel.so
	$(PYTHON) covariance.py

clean:
	rm -f libmodel.so model.h main

.PHONY: all run-c run-python clean
