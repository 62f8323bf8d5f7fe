"""Headless Chromium on the page."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from harness.server import wait_until

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Page:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)

    def emulate(self, width, height, scheme="light"):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.settle()

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def settle(self):
        wait_until(lambda: self.all("main > section:not([hidden], [data-busy])"))

    def part(self, name):
        return self.all(f'main > section:not([hidden]) [data-part="{name}"]')[0]

    def press(self, name):
        self.part(name).click()
        self.settle()

    def type(self, name, text):
        self.part(name).clear()
        self.part(name).send_keys(text)

    def wait_for(self, name, text):
        wait_until(lambda: text in self.part(name).text)

    def errors(self):
        """The console's, but for replies that the page handles."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if "status of 400" not in entry["message"]]
