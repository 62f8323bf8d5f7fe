"""Headless Chromium on the page."""

import os
import re
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from harness.server import ROOT, wait_until

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Page:
    sample_image = str(ROOT / "docs/screenshot.png")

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
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 700})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": width < 700})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def open(self, url):
        """As in a new tab."""
        self.driver.get("about:blank")
        self.driver.get(url.split("#")[0] + "icon.svg")
        self.driver.execute_script("sessionStorage.clear()")
        self.driver.get(url)
        self.settle()

    def go(self, way):
        """`way` is back, forward or refresh."""
        getattr(self.driver, way)()
        self.settle()

    def visit(self, view):
        self.all(f'.masthead a[href="#{view}"]')[0].click()
        self.settle()

    def touch(self, *points):
        """Puts a finger down on the first point, and lifts it from the last."""
        events = [("touchStart", points[:1]), *(("touchMove", [point]) for point in points[1:])]
        for kind, touched in events + [("touchEnd", [])]:
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": kind, "touchPoints": [{"x": x, "y": y} for x, y in touched]})

    def open_offline(self, url):
        """Every request of the page fails, until go_online."""
        script = self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {
            "source": "window.realFetch = fetch; fetch = () => Promise.reject(new TypeError())"})
        self.open(url)
        self.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)

    def go_offline(self, fetch="() => Promise.reject(new TypeError())"):
        """The page's requests go to another function, until go_online."""
        self.driver.execute_script(f"window.realFetch ??= fetch; fetch = {fetch}")

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def go_online(self):
        self.driver.execute_script("fetch = realFetch")

    def keys(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def choose(self, name, value):
        Select(self.part(name)).select_by_value(value)

    def button(self, text):
        return [button for button in self.all("main button") if button.text == text][0]

    def tile(self, label):
        return self.part("board").find_element(By.XPATH, f".//*[text()='{label}']")

    def value(self, name):
        return self.part(name).get_attribute("value")

    def is_in_sight(self, name):
        return self.driver.execute_script(
            "const {top, bottom, right} = arguments[0].getBoundingClientRect();"
            "return top >= 0 && bottom > top && bottom <= innerHeight && right <= innerWidth",
            self.part(name))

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
        """The console's, but for replies that the page handles, and what `open` fetches."""
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        return [message for message in messages
                if not re.search("status of 400|favicon.ico|ERR_CONNECTION_REFUSED", message)]
