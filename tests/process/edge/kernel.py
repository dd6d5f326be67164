"""The line from the fakes in this folder to the rig, which stands in for the kernel."""

import marshal
import os
import socket


class Line:
    def __init__(self):
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._socket.connect(os.environ["RIG"])

    def tell(self, *call):
        self._socket.send(marshal.dumps((False, *call)))

    def ask(self, *call):
        self._socket.send(marshal.dumps((True, *call)))
        number, answer = self.hear()
        if number:
            raise OSError(number, os.strerror(number))
        return answer

    def hear(self):
        if message := self._socket.recv(4096):
            return marshal.loads(message)
        os._exit(3)  # the test is gone, so leave no service behind

    def close(self):
        self._socket.close()


pins_and_spi = Line()  # one line, so that selects and transfers keep their order
